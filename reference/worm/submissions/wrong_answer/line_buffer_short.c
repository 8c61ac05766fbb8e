// WA: a line of 99 moves leaves its line feed unread, which is then taken for the closing 0
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char line[100];
    while (fgets(line, sizeof line, stdin)) {
        int n = atoi(line);
        if (n == 0 || !fgets(line, sizeof line, stdin)) break;

        int track[120], end = 0, move;
        while (end < 20) track[end] = 2511 + end, end++;
        for (move = 1; move <= n; move++) {
            int here = track[end - 1], back = 1;
            char ch = line[move - 1];
            here += ch == 'S' ? 100 : ch == 'N' ? -100 : ch == 'W' ? -1 : 1;
            while (back < 20 && track[end - back] != here) back++;
            track[end++] = here;
            if (back < 20) {
                printf("The worm ran into itself on move %d.\n", move);
                break;
            }
            if (here / 100 % 51 == 0 || here % 100 % 51 == 0) {
                printf("The worm ran off the board on move %d.\n", move);
                break;
            }
        }
        if (move > n) printf("The worm successfully made all %d moves.\n", n);
    }
    return 0;
}
