#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> next(n + 1);
    while (m--) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        next[u].push_back({v, w});
    }
    std::vector<long long> dist(n + 1, -1);
    std::vector<bool> queued(n + 1);
    std::queue<int> open;
    dist[1] = 0;
    for (open.push(1); !open.empty(); open.pop()) {
        int u = open.front();
        queued[u] = false;
        for (auto [v, w] : next[u]) {
            if (dist[v] != -1 && dist[v] <= dist[u] + w) continue;
            dist[v] = dist[u] + w;
            // Slow: a vertex can be improved and queued again up to n times.
            if (!queued[v]) open.push(v);
            queued[v] = true;
        }
    }
    for (int v = 1; v <= n; v++) printf("%lld\n", dist[v]);
}
