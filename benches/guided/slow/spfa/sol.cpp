// Slow when paths with more edges keep being shorter, so vertices are queued again and again.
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
    std::vector<char> queued(n + 1);
    std::queue<int> queue;
    dist[1] = 0;
    for (queue.push(1); !queue.empty(); queue.pop()) {
        int u = queue.front();
        queued[u] = false;
        for (auto [v, w] : adj[u]) {
            if (dist[u] + w >= dist[v]) continue;
            dist[v] = dist[u] + w;
            if (!queued[v]) queued[v] = true, queue.push(v);
        }
    }
    std::cout << (dist[n] == far ? -1 : dist[n]) << '\n';
}
