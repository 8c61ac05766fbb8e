// WA: the search for a bite stops short of the last two segments
#include <stdio.h>

#define LAST 19

typedef struct {
    int row, col;
} Segment;

Segment seg[LAST + 1];

void crawl(int direction) {
    for (int i = LAST; i > 0; i--) seg[i] = seg[i - 1];
    switch (direction) {
    case 'E': seg[0].col++; break;
    case 'W': seg[0].col--; break;
    case 'S': seg[0].row++; break;
    case 'N': seg[0].row--; break;
    }
}

int bites(void) {
    /* The tail has moved away, so leave it out. */
    for (int i = 1; i < LAST - 1; i++)
        if (seg[i].row == seg[0].row && seg[i].col == seg[0].col) return 1;
    return 0;
}

int falls(void) {
    return seg[0].row < 1 || seg[0].row > 50 || seg[0].col < 1 || seg[0].col > 50;
}

int main(void) {
    int n;
    char order[102];
    while (scanf("%d", &n) == 1 && n > 0 && scanf("%101s", order) == 1) {
        for (int i = 0; i <= LAST; i++) seg[i] = (Segment){25, 30 - i};
        int m = 0;
        do crawl(order[m++]);
        while (m < n && !bites() && !falls());
        if (bites()) printf("The worm ran into itself on move %d.\n", m);
        else if (falls()) printf("The worm ran off the board on move %d.\n", m);
        else printf("The worm successfully made all %d moves.\n", m);
    }
    return 0;
}
