#include <stdio.h>

struct player {
    char name[32];
    int a[25];
    int row[5], col[5], dg, ad, won;
} pl[50];

void mark(struct player *p, int x)
{
    for (int k = 0; k < 25; k++) {
        if (p->a[k] != x) continue;
        int r = k / 5, c = k % 5;
        p->row[r]++;
        p->col[c]++;
        if (r == c) p->dg++;
        else if (r + c == 4) p->ad++;
        if (p->row[r] == 5 || p->col[c] == 5 || p->dg == 5 || p->ad == 5)
            p->won = 1;
    }
}

int main()
{
    int n, m, x, total = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%s", pl[i].name);
        for (int k = 0; k < 25; k++) scanf("%d", &pl[i].a[k]);
    }
    scanf("%d", &m);
    for (int t = 1; t < m; t++) {
        scanf("%d", &x);
        for (int i = 0; i < n; i++) mark(&pl[i], x);
    }
    for (int i = 0; i < n; i++) total += pl[i].won;
    printf("%d\n", total);
    for (int i = 0; i < n; i++)
        if (pl[i].won) puts(pl[i].name);
    return 0;
}
