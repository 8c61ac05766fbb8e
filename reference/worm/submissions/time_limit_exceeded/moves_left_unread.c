// TLE: the moves after a lost game stay unread, and the wait for the next number never ends
#include <stdio.h>

int next_count(void) {
    int count = 0;
    while (scanf("%d ", &count) == 0) continue;
    return count;
}

void play(int count) {
    int y[20], x[20], head = 19;
    for (int i = 0; i < 20; i++) y[i] = 25, x[i] = 11 + i;
    for (int move = 1; move <= count; move++) {
        int key = getchar(), slot = (head + 1) % 20, overlaps = 0;
        y[slot] = y[head] + (key == 'S') - (key == 'N');
        x[slot] = x[head] + (key == 'E') - (key == 'W');
        head = slot;
        for (int i = 0; i < 20; i++) overlaps += y[i] == y[head] && x[i] == x[head];
        if (overlaps > 1 || y[head] % 51 == 0 || x[head] % 51 == 0) {
            printf("The worm ran %s on move %d.\n", overlaps > 1 ? "into itself" : "off the board", move);
            return;
        }
    }
    printf("The worm successfully made all %d moves.\n", count);
}

int main(void) {
    for (int count = next_count(); count != 0; count = next_count()) play(count);
    return 0;
}
