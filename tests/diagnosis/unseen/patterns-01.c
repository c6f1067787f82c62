#include <stdio.h>

int card[5][5], hit[5][5];

void show(int r, int c)
{
    if (card[r][c] == 0) printf("%d,%d,FREE\n", r + 1, c + 1);
    else printf("%d,%d,%d\n", r + 1, c + 1, card[r][c]);
}

int check(void)
{
    int i, j, s, found = 0;
    for (i = 0; i < 5; i++) {
        for (s = j = 0; j < 5; j++) s += hit[i][j];
        if (s == 5) {
            puts("BINGO #1");
            for (j = 0; j < 5; j++) show(i, j);
            found = 1;
        }
    }
    for (j = 0; j < 5; j++) {
        for (s = i = 0; i < 5; i++) s += hit[i][j];
        if (s == 5) {
            puts("BINGO #2");
            for (i = 0; i < 5; i++) show(i, j);
            found = 1;
        }
    }
    if (hit[0][0] && hit[0][4] && hit[4][0] && hit[4][4]) {
        puts("BINGO #3");
        show(0, 0); show(0, 4); show(4, 0); show(4, 4);
        found = 1;
    }
    for (s = i = 0; i < 5; i++) s += hit[i][i];
    if (s == 5) {
        puts("BINGO #4");
        for (i = 0; i < 5; i++) show(i, i);
        found = 1;
    }
    for (s = i = 0; i < 5; i++) s += hit[i][4 - i];
    if (s == 5) {
        puts("BINGO #4");
        for (i = 0; i < 5; i++) show(i, 4 - i);
        found = 1;
    }
    return found;
}

int main(void)
{
    int i, j, x, won;
    for (;;) {
        for (i = 0; i < 5; i++)
            for (j = 0; j < 5; j++) {
                if (scanf("%d", &card[i][j]) != 1) return 0;
                hit[i][j] = card[i][j] == 0;
            }
        won = 0;
        while (scanf("%d", &x) == 1 && x != 0) {
            for (i = 0; i < 5; i++)
                for (j = 0; j < 5; j++)
                    if (card[i][j] == x) hit[i][j] = 1;
            if (check()) {
                won = 1;
                break;
            }
        }
        if (!won) puts("No BINGO on this card.");
        puts("");
    }
}
