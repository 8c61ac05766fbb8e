// WA: the south wall stands one row too near
#include <stdio.h>

enum { FREE, BODY, WALL };

int board[52][52], path_r[120], path_c[120];

void set_up(void) {
    for (int r = 0; r < 52; r++)
        for (int c = 0; c < 52; c++) board[r][c] = r > 0 && r < 50 && c > 0 && c <= 50 ? FREE : WALL;
    for (int k = 0; k < 20; k++) {
        path_r[k] = 25;
        path_c[k] = 11 + k;
        board[25][11 + k] = BODY;
    }
}

int main(void) {
    int n;
    char s[101];
    while (scanf("%d%100s", &n, s) == 2) {
        set_up();
        int hit = FREE, done = 0, r = 25, c = 30;
        while (done < n && hit == FREE) {
            board[path_r[done]][path_c[done]] = FREE;
            if (s[done] == 'N') r--;
            if (s[done] == 'S') r++;
            if (s[done] == 'W') c--;
            if (s[done] == 'E') c++;
            hit = board[r][c];
            board[r][c] = BODY;
            path_r[done + 20] = r;
            path_c[done + 20] = c;
            done++;
        }
        if (hit == FREE) printf("The worm successfully made all %d moves.\n", done);
        else printf("The worm ran %s on move %d.\n", hit == WALL ? "off the board" : "into itself", done);
    }
    return 0;
}
