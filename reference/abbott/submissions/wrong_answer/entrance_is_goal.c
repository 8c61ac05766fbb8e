// WA: where the entrance is the goal, the route has no step at all
#include <stdio.h>
#include <string.h>

enum { FAR = 9999 };

const int DY[4] = {-1, 0, 1, 0}, DX[4] = {0, 1, 0, -1};
int left[11][11][4]; /* Steps to the goal. */
int best[11][11][4]; /* The heading to leave by. */
struct arrow {
    int y, x, in, out;
} arrows[1000];
int n;

int code(int letter) {
    int d = 0;
    while ("NESW"[d] != letter) d++;
    return d;
}

void relax(int gy, int gx) {
    for (int y = 0; y < 11; y++)
        for (int x = 0; x < 11; x++)
            for (int d = 0; d < 4; d++) left[y][x][d] = y == gy && x == gx ? 0 : FAR;
    for (int changed = 1; changed;) {
        changed = 0;
        for (struct arrow *a = arrows; a < arrows + n; a++) {
            int via = left[a->y + DY[a->out]][a->x + DX[a->out]][a->out] + 1;
            if (via < left[a->y][a->x][a->in]) {
                left[a->y][a->x][a->in] = via;
                best[a->y][a->x][a->in] = a->out;
                changed = 1;
            }
        }
    }
}

void walk(int y, int x, int d, int gy, int gx) {
    printf("  (%d,%d)", y, x);
    for (int count = 1; y != gy || x != gx; count++) {
        y += DY[d];
        x += DX[d];
        d = best[y][x][d];
        printf("%s(%d,%d)", count % 10 ? " " : "\n  ", y, x);
    }
    putchar('\n');
}

int main(void) {
    char maze[30], w[30];
    int y0, x0, gy, gx, y, x;
    while (scanf("%29s", maze) == 1 && strcmp(maze, "END") && scanf("%d%d%29s%d%d", &y0, &x0, w, &gy, &gx) == 5) {
        int d0 = code(w[0]);
        for (n = 0; scanf("%d", &y) == 1 && y && scanf("%d", &x) == 1;)
            while (scanf("%29s", w) == 1 && w[0] != '*')
                for (int i = 1, d = code(w[0]); w[i]; i++)
                    arrows[n++] = (struct arrow){y, x, d, (d + 4 + (w[i] == 'R') - (w[i] == 'L')) % 4};
        relax(gy, gx);
        puts(maze);
        if (left[y0 + DY[d0]][x0 + DX[d0]][d0] == FAR) puts("  No Solution Possible");
        else walk(y0, x0, d0, gy, gx);
    }
    return 0;
}
