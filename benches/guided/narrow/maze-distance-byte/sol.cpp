#include <cstdio>
#include <cstring>
#include <queue>
#include <utility>

char grid[20][21];
// Fault: a winding path can be longer than the 127 steps that a signed byte holds.
signed char dist[20][20];

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int r = 0; r < h; r++) scanf("%20s", grid[r]);
    memset(dist, -1, sizeof dist);
    std::queue<std::pair<int, int>> open;
    auto visit = [&](int r, int c, int steps) {
        if (r < 0 || r >= h || c < 0 || c >= w || grid[r][c] != '.') return;
        grid[r][c] = '#';
        dist[r][c] = steps;
        open.push({r, c});
    };
    visit(0, 0, 0);
    for (; !open.empty(); open.pop()) {
        auto [r, c] = open.front();
        int steps = dist[r][c] + 1;
        visit(r - 1, c, steps);
        visit(r + 1, c, steps);
        visit(r, c - 1, steps);
        visit(r, c + 1, steps);
    }
    printf("%d\n", dist[h - 1][w - 1]);
}
