// WA: the name's buffer has no room for the terminator, so a name of 20 characters loses its last
#include <stdio.h>
#include <string.h>

struct maze {
    char name[20];
    int start, heading, goal;
    char turns[100][4][4];
};

static int quarter(char compass) { return (compass == 'E') + 2 * (compass == 'S') + 3 * (compass == 'W'); }
static int cell(const char *text) { return 10 * (text[0] - '0') + (text[2] - '0'); }

static int parse(struct maze *m) {
    char line[128];
    memset(m, 0, sizeof *m);
    if (!fgets(line, sizeof line, stdin)) return 0;
    strncat(m->name, strtok(line, "\r\n"), sizeof m->name - 1);
    if (!fgets(line, sizeof line, stdin)) return 0;
    m->start = cell(line);
    m->heading = quarter(line[4]);
    m->goal = cell(line + 6);
    while (fgets(line, sizeof line, stdin) && line[0] != '0')
        for (char *sign = strtok(line + 4, " *\r\n"); sign; sign = strtok(NULL, " *\r\n"))
            strncat(m->turns[cell(line)][quarter(sign[0])], sign + 1, 3);
    return 1;
}

static void route(struct maze *m) {
    static const int stride[] = {-10, 1, 10, -1};
    static struct entry {
        int cell, heading, depth, origin;
    } entries[1000];
    int used = 2, at = 1;
    entries[0] = (struct entry){m->start, 0, 0, 0};
    entries[1] = (struct entry){m->start + stride[m->heading], m->heading, 1, 0};
    for (; at < used && entries[at].cell != m->goal; at++) {
        struct entry e = entries[at];
        char *turns = m->turns[e.cell][e.heading];
        for (size_t k = 0; k < strlen(turns); k++) {
            int h = (e.heading + (turns[k] == 'L' ? 3 : turns[k] == 'R' ? 1 : 0)) % 4;
            entries[used++] = (struct entry){e.cell + stride[h], h, e.depth + 1, at};
        }
        turns[0] = '\0';
    }
    if (at == used) {
        printf("\n  No Solution Possible");
        return;
    }
    int cells[400], length = entries[at].depth + 1;
    for (int k = length; k-- > 0; at = entries[at].origin) cells[k] = entries[at].cell;
    for (int k = 0; k < length; k++) printf("%s(%d,%d)", k % 10 ? " " : "\n  ", cells[k] / 10, cells[k] % 10);
}

int main(void) {
    struct maze m;
    while (parse(&m)) {
        printf("%s", m.name);
        route(&m);
        printf("\n");
    }
    return 0;
}
