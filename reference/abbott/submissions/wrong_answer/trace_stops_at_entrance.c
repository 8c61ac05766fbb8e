// WA: the trace back stops at any visit to the entrance, not only at the start
#include <stdio.h>
#include <string.h>

typedef struct {
    int r, c, d, prev;
} Node;

const int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
char sign[10][10][4][8], seen[10][10][4];
Node q[400];
int r0, c0, printed;

int dir(char letter) { return (int)strcspn("NESW", (char[]){letter, 0}); }

void show(int i) {
    if (q[i].r != r0 || q[i].c != c0) show(q[i].prev);
    printf(printed++ % 10 ? " (%d,%d)" : "\n  (%d,%d)", q[i].r, q[i].c);
}

int bfs(int d0, int r1, int c1) {
    int tail = 2;
    memset(seen, 0, sizeof seen);
    q[0] = (Node){r0, c0, d0, -1};
    q[1] = (Node){r0 + dr[d0], c0 + dc[d0], d0, 0};
    seen[q[1].r][q[1].c][d0] = 1;
    for (int head = 1; head < tail; head++) {
        Node u = q[head];
        if (u.r == r1 && u.c == c1) return head;
        for (const char *t = sign[u.r][u.c][u.d]; *t; t++) {
            int d = (u.d + (*t == 'L' ? 3 : *t == 'R')) % 4;
            Node v = {u.r + dr[d], u.c + dc[d], d, head};
            if (!seen[v.r][v.c][d]) seen[v.r][v.c][d] = 1, q[tail++] = v;
        }
    }
    return -1;
}

int main(void) {
    char name[32], word[8], d0;
    int r1, c1, r, c;
    while (scanf("%31s%d%d %c%d%d", name, &r0, &c0, &d0, &r1, &c1) == 6) {
        memset(sign, 0, sizeof sign);
        while (scanf("%d", &r) == 1 && r && scanf("%d", &c) == 1)
            while (scanf("%7s", word) == 1 && *word != '*') strcpy(sign[r][c][dir(*word)], word + 1);
        int last = bfs(dir(d0), r1, c1);
        printf("%s", name);
        printed = 0;
        if (last < 0) printf("\n  No Solution Possible");
        else show(last);
        printf("\n");
    }
    return 0;
}
