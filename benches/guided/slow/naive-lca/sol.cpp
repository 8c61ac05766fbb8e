// Slow on a deep tree with queries far apart: it climbs one parent at a time.
#include <iostream>
#include <vector>
int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    std::vector<int> parent(n + 1);
    for (int v = 2; v <= n; v++) std::cin >> parent[v];
    for (int u, v; q-- && std::cin >> u >> v;) {
        while (u != v) {
            if (u > v) u = parent[u];
            else v = parent[v];
        }
        std::cout << u << '\n';
    }
}
