#include <stdio.h>

int main(void) {
    char grid[22][23] = {{0}};
    int h, w, seen[22][22] = {{0}};
    scanf("%d %d", &h, &w);
    for (int r = 1; r <= h; r++) scanf("%20s", grid[r] + 1);
    seen[1][1] = grid[1][1] == '.';
    for (int t = 1; t < h * w; t++)
        for (int r = 1; r <= h; r++)
            for (int c = 1; c <= w; c++) {
                if (grid[r][c] != '.' || seen[r][c]) continue;
                if (seen[r - 1][c] == t || seen[r + 1][c] == t || seen[r][c - 1] == t || seen[r][c + 1] == t)
                    seen[r][c] = t + 1;
            }
    printf("%d\n", seen[h][w] - 1);
    return 0;
}
