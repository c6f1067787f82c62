#include <stdio.h>
#include <string.h>

int main()
{
    int m[13], kind[13], v[25], where[100];
    int i, k, x;
    for (i = 0; i < 5; i++) {
        m[i] = 31 << (5 * i);      kind[i] = 1;
        m[5 + i] = 0x108421 << i;  kind[5 + i] = 2;
    }
    m[10] = 1 | 1 << 4 | 1 << 20 | 1 << 24;  kind[10] = 3;
    m[11] = 0x1041041;  kind[11] = 4;
    m[12] = 0x111110;   kind[12] = 4;

    while (scanf("%d", v) == 1) {
        int cur = 0, win = 0;
        memset(where, 0, sizeof where);
        for (i = 1; i < 25; i++) scanf("%d", v + i);
        for (i = 0; i < 25; i++) {
            if (v[i]) where[v[i]] = 1 << i;
            else cur |= 1 << i;
        }
        while (scanf("%d", &x) == 1 && x) {
            if (win) continue;
            cur |= where[x];
            for (k = 0; k < 13; k++) {
                if ((cur & m[k]) != m[k]) continue;
                win = 1;
                printf("BINGO #%d\n", kind[k]);
                for (i = 0; i < 25; i++)
                    if (m[k] >> i & 1) {
                        printf("%d,%d,", i / 5 + 1, i % 5 + 1);
                        if (v[i]) printf("%d\n", v[i]);
                        else printf("FREE\n");
                    }
            }
        }
        if (!win) printf("No BINGO on this card.\n");
        printf("\n");
    }
    return 0;
}
