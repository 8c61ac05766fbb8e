// WA: only the first two turns of a sign are kept
#include <stdio.h>
#include <string.h>

struct state {
    struct state *next[2], *prev, *behind; /* `behind` links the queue. */
    int row, col;
} states[10][10][4];

struct state *leave(int row, int col, char heading, char turn) {
    const char *ring = "WNESWN";
    char to = strchr(ring + 1, heading)[turn == 'L' ? -1 : turn == 'R'];
    row += to == 'S' ? 1 : -(to == 'N');
    col += to == 'E' ? 1 : -(to == 'W');
    struct state *s = &states[row][col][strchr(ring, to) - ring];
    s->row = row;
    s->col = col;
    return s;
}

void add_sign(int row, int col, const char *sign) {
    const char *ring = "WNES";
    struct state *s = &states[row][col][strchr(ring, sign[0]) - ring];
    for (int i = 0; i < 2 && sign[i + 1]; i++) s->next[i] = leave(row, col, sign[0], sign[i + 1]);
}

int output(const struct state *s) {
    int earlier = s->prev ? output(s->prev) : 0;
    printf(earlier % 10 ? " (%d,%d)" : "\n  (%d,%d)", s->row, s->col);
    return earlier + 1;
}

int main(void) {
    char tag[50], heading;
    struct state gate = {0};
    int exit_row, exit_col, row, col;
    while (scanf("%49s%d%d %c%d%d", tag, &gate.row, &gate.col, &heading, &exit_row, &exit_col) == 6) {
        printf("%s", tag);
        memset(states, 0, sizeof states);
        while (scanf("%d", &row) == 1 && row && scanf("%d", &col) == 1)
            while (scanf("%49s", tag) == 1 && tag[0] != '*') add_sign(row, col, tag);
        struct state *s = leave(gate.row, gate.col, heading, 'F'), *last = s;
        for (s->prev = &gate; s && (s->row != exit_row || s->col != exit_col); s = s->behind) {
            for (int i = 0; i < 2; i++) {
                if (!s->next[i] || s->next[i]->prev) continue;
                s->next[i]->prev = s;
                last->behind = s->next[i];
                last = s->next[i];
            }
        }
        if (s) output(s);
        puts(s ? "" : "\n  No Solution Possible");
    }
    return 0;
}
