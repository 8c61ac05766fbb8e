// WA: the columns are counted from 0 but the starting row is not
#include <stdio.h>
#include <string.h>

/* How many more moves each square stays covered. */
int life[50][50];

void age(void) {
    for (int y = 0; y < 50; y++)
        for (int x = 0; x < 50; x++) life[y][x] -= life[y][x] > 0;
}

int main(void) {
    int count;
    char text[110];
    while (scanf("%d %109s", &count, text) == 2) {
        int y = 25, x = 29, k;
        memset(life, 0, sizeof life);
        for (k = 0; k < 20; k++) life[y][x - k] = 20 - k;
        for (k = 0; k < count; k++) {
            if (text[k] == 'E') x++;
            else if (text[k] == 'W') x--;
            else if (text[k] == 'S') y++;
            else y--;
            age();
            if (x < 0 || y < 0 || x >= 50 || y >= 50 || life[y][x]) break;
            life[y][x] = 20;
        }
        if (k == count) printf("The worm successfully made all %d moves.\n", count);
        else if (x < 0 || y < 0 || x >= 50 || y >= 50) printf("The worm ran off the board on move %d.\n", k + 1);
        else printf("The worm ran into itself on move %d.\n", k + 1);
    }
    return 0;
}
