// WA: a sign at the entrance is obeyed on the first step
#include <stdio.h>
#include <string.h>

/* Places are two-digit numbers, and a heading is the difference between two of them. */
int out[100][21][3], degree[100][21], done[100][21];
int place[1000], came[1000], link[1000];

int delta(char ch) { return ch == 'N' ? -10 : ch == 'S' ? 10 : ch == 'W' ? -1 : 1; }
int right_of(int d) { return d == -10 ? 1 : d == 1 ? 10 : d == 10 ? -1 : -10; }

void load(void) {
    char token[10];
    memset(degree, 0, sizeof degree);
    for (int y, x; scanf("%d", &y) == 1 && y > 0 && scanf("%d", &x) == 1;) {
        while (scanf("%9s", token) == 1 && strcmp(token, "*") != 0) {
            int p = 10 * y + x, d = delta(token[0]);
            for (int k = 1; token[k]; k++)
                out[p][d + 10][degree[p][d + 10]++] = token[k] == 'F' ? d : token[k] == 'R' ? right_of(d) : -right_of(d);
        }
    }
}

int explore(int start, int d, int target) {
    int n = 1;
    memset(done, 0, sizeof done);
    place[0] = start, came[0] = d, link[0] = -1;
    if (degree[start][d + 10] == 0) out[start][d + 10][0] = d;
    for (int i = 0; i < n; i++) {
        int p = place[i], h = came[i] + 10;
        if (i > 0 && p == target) return i;
        int ways = i == 0 && degree[p][h] == 0 ? 1 : degree[p][h];
        for (int k = 0; k < ways; k++) {
            int e = out[p][h][k];
            if (done[p + e][e + 10]++) continue;
            place[n] = p + e, came[n] = e, link[n++] = i;
        }
    }
    return -1;
}

int main(void) {
    char title[25], way[2];
    int sy, sx, ty, tx;
    while (scanf("%24s %d %d %1s %d %d", title, &sy, &sx, way, &ty, &tx) == 6) {
        load();
        int stack[400], top = 0;
        for (int i = explore(10 * sy + sx, delta(way[0]), 10 * ty + tx); i >= 0; i = link[i]) stack[top++] = place[i];
        puts(title);
        if (top == 0) puts("  No Solution Possible");
        for (int k = 0; k < top; k++) {
            int p = stack[top - 1 - k];
            printf("%s(%d,%d)%s", k % 10 ? " " : "  ", p / 10, p % 10, k % 10 == 9 || k == top - 1 ? "\n" : "");
        }
    }
    return 0;
}
