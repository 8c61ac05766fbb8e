// WA: a game that is lost on its last move counts as a success
#include <stdio.h>
#include <string.h>

char field[52][53];

/* Each body square holds the move that left it, so that the tail can follow. */
void follow(char arrow, int *r, int *c) {
    *r += (arrow == 'S') - (arrow == 'N');
    *c += (arrow == 'E') - (arrow == 'W');
}

int main(void) {
    int n;
    char arrows[120];
    while (scanf("%d %119s", &n, arrows) == 2) {
        memset(field, '#', sizeof field);
        for (int r = 1; r <= 50; r++) memset(&field[r][1], '.', 50);
        memset(&field[25][11], 'E', 19);
        int hr = 25, hc = 30, tr = 25, tc = 11, steps = 0;
        while (steps < n && field[hr][hc] == '.') {
            char arrow = field[tr][tc];
            field[tr][tc] = '.';
            follow(arrow, &tr, &tc);
            field[hr][hc] = arrows[steps];
            follow(arrows[steps++], &hr, &hc);
        }
        if (steps == n) printf("The worm successfully made all %d moves.\n", steps);
        else if (field[hr][hc] == '#') printf("The worm ran off the board on move %d.\n", steps);
        else printf("The worm ran into itself on move %d.\n", steps);
    }
    return 0;
}
