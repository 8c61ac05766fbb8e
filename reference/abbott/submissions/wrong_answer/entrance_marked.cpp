// WA: the entrance counts as visited in the first direction, though its sign has not been read
#include <cstdio>
#include <cstring>

struct Pos {
    int r, c, d;
};

template <class T> struct Table {
    T cells[10][10][4];
    T &operator[](Pos p) { return cells[p.r][p.c][p.d]; }
};

Table<int> depth;
Table<Pos> father;
Table<char[5]> board;

int toDir(char ch) { return std::strlen(std::strchr("WSEN", ch)) - 1; }

Pos walk(Pos p, char turn) {
    int d = (p.d + (turn == 'R') + (turn == 'L') * 3) % 4;
    return {p.r + (d == 2) - (d == 0), p.c + (d == 1) - (d == 3), d};
}

void printPath(Pos p) {
    if (depth[p] > 1) printPath(father[p]);
    std::printf("%s(%d,%d)", depth[p] % 10 == 1 ? "\n  " : " ", p.r, p.c);
}

bool bfs(Pos start, int endR, int endC) {
    Pos open[400];
    int lo = 0, hi = 0;
    auto visit = [&](Pos from, char turn) {
        Pos to = walk(from, turn);
        if (depth[to]) return;
        depth[to] = depth[from] + 1;
        father[to] = from;
        open[hi++] = to;
    };
    depth[start] = 1;
    visit(start, 'F');
    while (lo < hi) {
        Pos p = open[lo++];
        if (p.r == endR && p.c == endC) return printPath(p), true;
        for (int i = 1; board[p][i]; i++) visit(p, board[p][i]);
    }
    return false;
}

int main() {
    char name[100], ch, s[5];
    int startR, startC, endR, endC;
    while (std::scanf("%99s%d%d %c%d%d", name, &startR, &startC, &ch, &endR, &endC) == 6) {
        depth = {};
        board = {};
        for (Pos p; std::scanf("%d", &p.r) == 1 && p.r && std::scanf("%d", &p.c) == 1;)
            while (std::scanf("%4s", s) == 1 && s[0] != '*') std::strcpy(board[{p.r, p.c, toDir(s[0])}], s);
        std::printf("%s", name);
        std::puts(bfs({startR, startC, toDir(ch)}, endR, endC) ? "" : "\n  No Solution Possible");
    }
}
