// TLE: backtracking tries every route that repeats no state
#include <stdio.h>
#include <string.h>

#define NONE 400

char allowed[10][10][128][5], on_path[10][10][128];
int path[NONE][2], shortest[NONE][2], record, goal_r, goal_c;

char turned(char heading, char turn) {
    const char *clockwise = "NESW";
    return clockwise[(strchr(clockwise, heading) - clockwise + (turn == 'R') + 3 * (turn == 'L')) % 4];
}

void try_step(int length, int heading) {
    int r = path[length][0] = path[length - 1][0] + (heading == 'S') - (heading == 'N');
    int c = path[length][1] = path[length - 1][1] + (heading == 'E') - (heading == 'W');
    if (length + 1 >= record || on_path[r][c][heading]) return;
    if (r == goal_r && c == goal_c) {
        record = length + 1;
        memcpy(shortest, path, sizeof path);
        return;
    }
    on_path[r][c][heading] = 1;
    for (const char *turn = allowed[r][c][heading] + 1; *turn; turn++) try_step(length + 1, turned(heading, *turn));
    on_path[r][c][heading] = 0;
}

int main(void) {
    char maze_name[21], sign[5], heading;
    while (scanf("%20s%d%d %c%d%d", maze_name, &path[0][0], &path[0][1], &heading, &goal_r, &goal_c) == 6) {
        int r, c;
        memset(allowed, 0, sizeof allowed);
        while (scanf("%d", &r) == 1 && r != 0 && scanf("%d", &c) == 1)
            while (scanf("%4s", sign) == 1 && *sign != '*') strcpy(allowed[r][c][(int)*sign], sign);
        record = NONE;
        try_step(1, heading);
        printf(record == NONE ? "%s\n  No Solution Possible" : "%s", maze_name);
        for (int i = 0; record != NONE && i < record; i++)
            printf("%s (%d,%d)", i % 10 == 0 ? "\n " : "", shortest[i][0], shortest[i][1]);
        putchar('\n');
    }
    return 0;
}
