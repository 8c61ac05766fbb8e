// Slow on a hub with a middling number: edges are directed by number, not by degree.
#include <algorithm>
#include <iostream>
#include <vector>
int main() {
    std::ios::sync_with_stdio(false);
    int n, m;
    std::cin >> n >> m;
    std::vector<std::vector<int>> higher(n + 1);
    for (int u, v; m-- && std::cin >> u >> v;) higher[std::min(u, v)].push_back(std::max(u, v));
    std::vector<int> mark(n + 1);
    long long triangles = 0;
    for (int u = 1; u <= n; u++) {
        for (int v : higher[u]) mark[v] = u;
        for (int v : higher[u])
            for (int w : higher[v]) triangles += mark[w] == u;
    }
    std::cout << triangles << '\n';
}
