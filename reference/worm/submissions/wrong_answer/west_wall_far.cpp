// WA: column 0 counts as part of the board
#include <cstdio>

struct Point {
    int x, y;
    bool operator==(Point other) const { return x == other.x && y == other.y; }
    bool onBoard() const { return 0 <= x && x <= 50 && 0 < y && y <= 50; }
    void go(char d) { (d == 'E' || d == 'W' ? x : y) += d == 'E' || d == 'S' ? 1 : -1; }
};

void solve(int n, const char *moves) {
    Point worm[20];
    for (int i = 0; i < 20; i++) worm[i] = {11 + i, 25};
    Point &head = worm[19];
    for (int m = 1; m <= n; m++) {
        for (int i = 0; i < 19; i++) worm[i] = worm[i + 1];
        head.go(moves[m - 1]);
        if (!head.onBoard()) {
            std::printf("The worm ran off the board on move %d.\n", m);
            return;
        }
        for (int i = 0; i < 19; i++) {
            if (worm[i] == head) {
                std::printf("The worm ran into itself on move %d.\n", m);
                return;
            }
        }
    }
    std::printf("The worm successfully made all %d moves.\n", n);
}

int main() {
    char moves[105];
    for (int n; std::scanf("%d %104s", &n, moves) == 2;) solve(n, moves);
}
