#include <stdio.h>

int main(void) {
    char grid[12][13];
    int h, w, found = 0;
    scanf("%d %d", &h, &w);
    for (int r = 0; r < h; r++) scanf("%12s", grid[r]);
    for (int cell = 0; cell < h * w; cell++)
        for (int way = 0; way < 9; way++) {
            int r = cell / w, c = cell % w, k = 0;
            while (k < 6 && r >= 0 && r < h && c >= 0 && c < w && grid[r][c] == "puzzle"[k]) {
                r += way / 3 - 1;
                c += way % 3 - 1;
                k++;
            }
            found += k == 6;
        }
    printf("%d\n", found);
    return 0;
}
