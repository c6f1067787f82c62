#include <stdio.h>
#include <string.h>

static int card[6][6], mk[6][6];

static int bingo(void)
{
    int a = 1, b = 1;
    for (int i = 0; i < 5; i++) {
        int h = 1, v = 1;
        for (int j = 0; j < 5; j++) {
            h &= mk[i][j];
            v &= mk[j][i];
        }
        if (h || v) return 1;
        a &= mk[i][i];
        b &= mk[i][4 - i];
    }
    return a || b;
}

int main(void)
{
    int games, ball[75];
    scanf("%d", &games);
    for (int g = 0; g < games; g++) {
        memset(mk, 0, sizeof(mk));
        for (int r = 0; r < 5; r++)
            for (int c = 0; c < 5; c++) {
                if (r == 2 && c == 2) mk[r][c] = 1;
                else scanf("%d", &card[r][c]);
            }
        for (int i = 0; i < 75; i++) scanf("%d", &ball[i]);
        int used = 0;
        while (used < 75 && !bingo()) {
            int x = ball[used++];
            int c = x / 15;
            for (int r = 0; r < 5; r++)
                if (card[r][c] == x) mk[r][c] = 1;
        }
        printf("BINGO after %d numbers announced\n", used);
    }
    return 0;
}
