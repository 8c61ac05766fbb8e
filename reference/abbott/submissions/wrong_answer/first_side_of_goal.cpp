// WA: of the sides from which the goal is reached, the first is taken and not the nearest
#include <cstdio>
#include <cstring>

class Maze {
    bool open[10][10][4][4] = {};
    int dist[10][10][4] = {}, cameAs[10][10][4] = {};

    static int side(char c) { return c == 'N' ? 0 : c == 'W' ? 1 : c == 'S' ? 2 : 3; }
    static int dRow(int s) { return s % 2 ? 0 : s - 1; }
    static int dCol(int s) { return s % 2 ? s - 2 : 0; }

    void improve(int fromRow, int fromCol, int before, int s, int steps) {
        int r = fromRow + dRow(s), c = fromCol + dCol(s);
        if (dist[r][c][s] != 0 && dist[r][c][s] <= steps) return;
        dist[r][c][s] = steps;
        cameAs[r][c][s] = before;
        for (int next = 0; next < 4; next++)
            if (open[r][c][s][next]) improve(r, c, s, next, steps + 1);
    }

    void list(int r, int c, int s, int steps) const {
        if (steps > 0) list(r - dRow(s), c - dCol(s), cameAs[r][c][s], steps - 1);
        if (steps % 10 == 0) std::printf("\n ");
        std::printf(" (%d,%d)", r, c);
    }

  public:
    void read() {
        char item[5];
        int r, c;
        while (std::scanf("%d", &r) == 1 && r >= 1 && std::scanf("%d", &c) == 1)
            while (std::scanf("%4s", item) == 1 && std::strcmp(item, "*"))
                for (int k = 0, s = side(*item); k < 4; k++) open[r][c][s][(s + k) % 4] = std::strchr(item, "FLBR"[k]);
    }

    void solve(int r, int c, char heading, int goalRow, int goalCol) {
        improve(r, c, 0, side(heading), 1);
        for (int s = 0; s < 4; s++)
            if (dist[goalRow][goalCol][s]) return list(goalRow, goalCol, s, dist[goalRow][goalCol][s]);
        std::printf("\n  No Solution Possible");
    }
};

int main() {
    char caption[22], heading;
    int v[4];
    while (std::scanf("%21s %d %d %c %d %d", caption, v, v + 1, &heading, v + 2, v + 3) == 6) {
        Maze maze;
        maze.read();
        std::fputs(caption, stdout);
        maze.solve(v[0], v[1], heading, v[2], v[3]);
        std::fputs("\n", stdout);
    }
}
