// WA: the signs of row 9 are not cleared between mazes
#include <stdio.h>
#include <string.h>

#define N 9

int edge[N + 1][N + 1][4][4], level[N + 2][N + 2][4];
int mr[] = {1, 0, -1, 0}, mc[] = {0, 1, 0, -1};

int index_of(char heading) { return heading == 'S' ? 0 : heading == 'E' ? 1 : heading == 'N' ? 2 : 3; }

/* Labels everything that lies one step beyond level k. */
int spread(int k) {
    int grew = 0;
    for (int r = 1; r <= N; r++)
        for (int c = 1; c <= N; c++)
            for (int in = 0; in < 4; in++)
                for (int to = 0; to < 4 && level[r][c][in] == k; to++)
                    if (edge[r][c][in][to] && !level[r + mr[to]][c + mc[to]][to])
                        grew = level[r + mr[to]][c + mc[to]][to] = k + 1;
    return grew;
}

void unwind(int r, int c, int d) {
    int k = level[r][c][d], pr = r - mr[d], pc = c - mc[d], in = 0;
    if (k == 1) {
        printf("  (%d,%d)", pr, pc);
    } else {
        while (level[pr][pc][in] != k - 1 || !edge[pr][pc][in][d]) in++;
        unwind(pr, pc, in);
    }
    printf(k % 10 == 0 ? "\n  (%d,%d)" : " (%d,%d)", r, c);
}

void answer(int er, int ec) {
    int k = 1;
    do {
        for (int d = 0; d < 4; d++) {
            if (level[er][ec][d]) {
                unwind(er, ec, d);
                return;
            }
        }
    } while (spread(k++));
    printf("  No Solution Possible");
}

int main(void) {
    char id[24], str[8];
    int sr, sc, er, ec, r, c;
    while (scanf("%23s%d%d%7s%d%d", id, &sr, &sc, str, &er, &ec) == 6) {
        for (r = 0; r < N; r++) memset(edge[r], 0, sizeof edge[r]);
        memset(level, 0, sizeof level);
        int d = index_of(str[0]);
        level[sr + mr[d]][sc + mc[d]][d] = 1;
        while (scanf("%d", &r) > 0 && r > 0 && scanf("%d", &c) > 0) {
            while (scanf("%7s", str) > 0 && str[0] != '*') {
                d = index_of(str[0]);
                if (strchr(str, 'F')) edge[r][c][d][d] = 1;
                if (strchr(str, 'L')) edge[r][c][d][(d + 1) % 4] = 1;
                if (strchr(str, 'R')) edge[r][c][d][(d + 3) % 4] = 1;
            }
        }
        printf("%s\n", id);
        answer(er, ec);
        printf("\n");
    }
    return 0;
}
