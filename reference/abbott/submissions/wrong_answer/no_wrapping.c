// PE: the whole route is printed on one line
#include <stdio.h>
#include <string.h>

#define ID(r, c, d) ((r) * 40 + (c) * 4 + (d))

static const char *const COMPASS = "NESW", *const ORDER = "FLR";
static const int JUMP[4] = {-40, 4, 40, -4}, SPIN[3] = {0, 3, 1};
static char can[400][3];
static int pre[400];

static int go(int id, int d) { return id / 4 * 4 + JUMP[d] + d; }

static void write_back(int id, int first) {
    if (id != first) write_back(pre[id], first);
    printf(" (%d,%d)", id / 40, id / 4 % 10);
}

static void solve(int r, int c, int d, int target) {
    int line[400], in = 0, first = go(ID(r, c, 0), d);
    memset(pre, 0, sizeof pre);
    pre[line[in++] = first] = first;
    for (int *u = line; u < line + in; u++) {
        if (*u / 4 == target / 4) {
            printf("  (%d,%d)", r, c);
            write_back(*u, first);
            puts("");
            return;
        }
        for (int t = 0; t < 3; t++) {
            int v = go(*u, (*u + SPIN[t]) % 4);
            if (can[*u][t] && !pre[v]) pre[line[in++] = v] = *u;
        }
    }
    puts("  No Solution Possible");
}

int main(void) {
    char s[40], start;
    int a, b, x, y, i, j;
    while (scanf("%39s", s) == 1 && scanf("%d%d %c%d%d", &a, &b, &start, &x, &y) == 5) {
        puts(s);
        memset(can, 0, sizeof can);
        while (scanf("%d", &i) == 1 && i != 0 && scanf("%d", &j) == 1)
            while (scanf("%39s", s) == 1 && s[0] != '*')
                for (int t = 0; t < 3; t++)
                    can[ID(i, j, strchr(COMPASS, s[0]) - COMPASS)][t] = strchr(s, ORDER[t]) != NULL;
        solve(a, b, (int)(strchr(COMPASS, start) - COMPASS), ID(x, y, 0));
    }
    return 0;
}
