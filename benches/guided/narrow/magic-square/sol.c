#include <stdio.h>
static char g[10][11];
static int magic(int r, int c) {
    static const int dr[] = {0, 0, 0, 1, 2, 2, 2, 1}, dc[] = {0, 1, 2, 2, 2, 1, 0, 0};
    if (g[r + 1][c + 1] != '5') return 0;
    for (int start = 0; start < 8; start += 2) {
        int i = 0; // Fault: the ring is read only clockwise, so mirror images are missed.
        while (i < 8 && g[r + dr[i]][c + dc[i]] == "27618349"[(start + i) % 8]) i++;
        if (i == 8) return 1;
    }
    return 0;
}
int main(void) {
    int h, w, count = 0;
    if (scanf("%d %d", &h, &w) != 2) return 1;
    for (int r = 0; r < h; r++)
        if (scanf("%10s", g[r]) != 1) return 1;
    for (int r = 0; r + 2 < h; r++)
        for (int c = 0; c + 2 < w; c++) count += magic(r, c);
    printf("%d\n", count);
}
