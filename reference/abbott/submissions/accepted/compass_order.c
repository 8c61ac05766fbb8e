// AC: breadth-first search that breaks ties in the order north, east, south, west
#include <stdio.h>
#include <string.h>

/* A state is 4 * square + heading, and a square is 11 * row + column. */
enum { WIDTH = 11, STATES = 4 * WIDTH * WIDTH, UNSEEN = -1, ENTRANCE = -2 };

static const int OFFSET[4] = {-WIDTH, 1, WIDTH, -1};
static unsigned char exits[STATES];
static int from[STATES];

static int heading_of(char letter) {
    return letter == 'N' ? 0 : letter == 'E' ? 1 : letter == 'S' ? 2 : 3;
}

static void read_signs(void) {
    int row, column;
    char sign[8];
    memset(exits, 0, sizeof exits);
    while (scanf("%d", &row) == 1 && row != 0 && scanf("%d", &column) == 1) {
        while (scanf("%7s", sign) == 1 && sign[0] != '*') {
            int heading = heading_of(sign[0]);
            for (const char *turn = sign + 1; *turn; turn++) {
                int leaving = (heading + (*turn == 'R') + 3 * (*turn == 'L')) % 4;
                exits[4 * (WIDTH * row + column) + heading] |= 1 << leaving;
            }
        }
    }
}

static int search(int first, int goal) {
    int queue[STATES], size = 0;
    for (int state = 0; state < STATES; state++) from[state] = UNSEEN;
    from[queue[size++] = first] = ENTRANCE;
    for (int i = 0; i < size; i++) {
        int state = queue[i];
        if (state / 4 == goal) return state;
        for (int heading = 0; heading < 4; heading++) {
            int next = 4 * (state / 4 + OFFSET[heading]) + heading;
            if ((exits[state] >> heading & 1) && from[next] == UNSEEN) from[queue[size++] = next] = state;
        }
    }
    return UNSEEN;
}

/* Returns how many intersections it printed. */
static int print_route(int state, int entrance) {
    int before = state == ENTRANCE ? 0 : print_route(from[state], entrance);
    int square = state == ENTRANCE ? entrance : state / 4;
    printf("%s (%d,%d)", before % 10 ? "" : "\n ", square / WIDTH, square % WIDTH);
    return before + 1;
}

int main(void) {
    char name[64], letter;
    int row, column, goal_row, goal_column;
    while (scanf("%63s %d %d %c %d %d", name, &row, &column, &letter, &goal_row, &goal_column) == 6) {
        read_signs();
        int entrance = WIDTH * row + column, heading = heading_of(letter);
        int last = search(4 * (entrance + OFFSET[heading]) + heading, WIDTH * goal_row + goal_column);
        fputs(name, stdout);
        if (last == UNSEEN) fputs("\n  No Solution Possible", stdout);
        else print_route(last, entrance);
        putchar('\n');
    }
    return 0;
}
