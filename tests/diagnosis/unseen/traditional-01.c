#include <stdio.h>

int card[5][5], row[5], col[5], d1, d2;

int main(void)
{
    int n, i, j, k, x, ans;
    scanf("%d", &n);
    while (n--) {
        for (i = 0; i < 5; i++) {
            row[i] = col[i] = 0;
            for (j = 0; j < 5; j++)
                if (i != 2 || j != 2) scanf("%d", &card[i][j]);
        }
        row[2]++; col[2]++; d1++; d2++;
        ans = 0;
        for (k = 1; k <= 75; k++) {
            scanf("%d", &x);
            if (ans) continue;
            for (i = 0; i < 5; i++)
                for (j = 0; j < 5; j++)
                    if (card[i][j] == x) {
                        row[i]++;
                        col[j]++;
                        if (i == j) d1++;
                        if (i + j == 4) d2++;
                        if (row[i] == 5 || col[j] == 5 || d1 == 5 || d2 == 5) ans = k;
                    }
        }
        printf("BINGO after %d numbers announced\n", ans);
    }
    return 0;
}
