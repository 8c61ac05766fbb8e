// The number of 3 by 3 magic squares of the digits 1 to 9.
#include <stdio.h>
int main(void) {
    char g[10][11];
    int h, w, count = 0;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 0; r < h; r++)
        if (scanf("%10s", g[r]) != 1) return 1;
    for (int r = 0; r + 2 < h; r++)
        for (int c = 0; c + 2 < w; c++) {
            int sum[8] = {0}, seen = 0;
            for (int i = 0; i < 3; i++)
                for (int j = 0; j < 3; j++) {
                    int v = g[r + i][c + j] - '0';
                    seen |= 1 << v;
                    sum[i] += v;
                    sum[3 + j] += v;
                    if (i == j) sum[6] += v;
                    if (i + j == 2) sum[7] += v;
                }
            int ok = seen == 1022;
            for (int i = 0; i < 8; i++) ok &= sum[i] == 15;
            count += ok;
        }
    printf("%d\n", count);
}
