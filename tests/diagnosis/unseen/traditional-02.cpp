#include <cstdio>
#include <algorithm>
using namespace std;

int main() {
    int T;
    scanf("%d", &T);
    while (T--) {
        int a[5][5] = {}, t[76] = {};
        for (int i = 0; i < 25; i++)
            if (i != 12) scanf("%d", &a[i / 5][i % 5]);
        for (int i = 1, x; i <= 75; i++) {
            scanf("%d", &x);
            t[x] = i;
        }
        int best = 75, d = 0;
        for (int i = 0; i < 5; i++) {
            int r = 0, c = 0;
            for (int j = 0; j < 5; j++) {
                r = max(r, t[a[i][j]]);
                c = max(c, t[a[j][i]]);
            }
            best = min(best, min(r, c));
            d = max(d, t[a[i][i]]);
        }
        printf("BINGO after %d numbers announced\n", min(best, d));
    }
}
