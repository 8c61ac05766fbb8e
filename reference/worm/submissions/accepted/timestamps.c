// AC: notes when the head last entered each square, so nothing is ever erased
#include <stdio.h>

enum { SIDE = 50, LENGTH = 20 };

static long entered[SIDE + 1][SIDE + 1];
static long now;

static void play(int n, const char *moves) {
    int row = 25, col = 10;
    now += LENGTH; /* Ages the previous game's worm off the board. */
    while (col < 30) entered[row][++col] = ++now;
    for (int i = 0; i < n; i++) {
        switch (moves[i]) {
        case 'N': row--; break;
        case 'S': row++; break;
        case 'E': col++; break;
        default: col--;
        }
        if (row < 1 || row > SIDE || col < 1 || col > SIDE) {
            printf("The worm ran off the board on move %d.\n", i + 1);
            return;
        }
        if (++now - entered[row][col] < LENGTH) {
            printf("The worm ran into itself on move %d.\n", i + 1);
            return;
        }
        entered[row][col] = now;
    }
    printf("The worm successfully made all %d moves.\n", n);
}

int main(void) {
    int n;
    char moves[128];
    while (scanf("%d", &n) == 1 && n > 0 && scanf("%127s", moves) == 1) play(n, moves);
    return 0;
}
