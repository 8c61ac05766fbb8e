// Slow when a vertex with many edges is improved many times: stale entries are not skipped.
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
int main() {
    std::ios::sync_with_stdio(false);
    int n, m;
    std::cin >> n >> m;
    std::vector<std::vector<std::pair<int, int>>> adj(n + 1);
    for (int u, v, w; m-- && std::cin >> u >> v >> w;) adj[u].emplace_back(v, w);
    const long long far = 1LL << 60;
    std::vector<long long> dist(n + 1, far);
    std::priority_queue<std::pair<long long, int>> heap;
    dist[1] = 0;
    heap.emplace(0, 1);
    while (!heap.empty()) {
        int u = heap.top().second;
        heap.pop();
        for (auto [v, w] : adj[u]) {
            if (dist[u] + w >= dist[v]) continue;
            dist[v] = dist[u] + w;
            heap.emplace(-dist[v], v);
        }
    }
    std::cout << (dist[n] == far ? -1 : dist[n]) << '\n';
}
