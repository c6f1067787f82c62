#include <stdio.h>

char name[55][20];
int board[55][5][5];
int drawn[100];
int win[55];

int main(void)
{
    int n, m, i, j, p, x, k = 0;
    scanf("%d", &n);
    for (p = 0; p < n; p++) {
        scanf("%s", name[p]);
        for (i = 0; i < 5; i++)
            for (j = 0; j < 5; j++)
                scanf("%d", &board[p][i][j]);
    }
    scanf("%d", &m);
    while (m--) {
        scanf("%d", &x);
        drawn[x] = 1;
    }
    for (p = 0; p < n; p++) {
        int d1 = 0, d2 = 0;
        for (i = 0; i < 5; i++) {
            int r = 0, c = 0;
            for (j = 0; j < 5; j++) {
                r += drawn[board[p][i][j]];
                c += drawn[board[p][j][i]];
            }
            if (r == 5 || c == 5) win[p] = 1;
            d1 += drawn[board[p][i][i]];
            d2 += drawn[board[p][i][4 - i]];
        }
        if (d1 == 5 || d2 == 5) win[p] = 1;
        k += win[p];
    }
    printf("%d\n", k);
    for (p = 0; p < n; p++)
        if (win[p]) printf("%s\n", name[p]);
    return 0;
}
