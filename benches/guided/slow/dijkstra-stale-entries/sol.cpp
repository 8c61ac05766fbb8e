#include <cstdio>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

using Entry = std::pair<long long, int>;

int main() {
    const long long far = 1LL << 60;
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> next(n + 1);
    while (m--) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        next[u].push_back({v, w});
        next[v].push_back({u, w});
    }
    std::vector<long long> dist(n + 1, far);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> open;
    dist[1] = 0;
    open.push({0, 1});
    while (!open.empty()) {
        int u = open.top().second;
        open.pop();
        // Slow: stale entries are not skipped, so all edges of a vertex are scanned once per improvement.
        for (auto [v, w] : next[u]) {
            if (dist[u] + w >= dist[v]) continue;
            dist[v] = dist[u] + w;
            open.push({dist[v], v});
        }
    }
    for (int v = 1; v <= n; v++) printf("%lld\n", dist[v] == far ? -1 : dist[v]);
}
