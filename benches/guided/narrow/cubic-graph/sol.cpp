#include <iostream>
#include <vector>
static std::vector<int> adj[101];
static bool seen[101];
static void visit(int u) {
    seen[u] = true;
    for (int v : adj[u])
        if (!seen[v]) visit(v);
}
int main() {
    int n, m, cubic = 0, count = 0;
    std::cin >> n >> m;
    for (int u, v; m-- && std::cin >> u >> v;) {
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    for (int u = 1; u <= n; u++)
        if (adj[u].size() == 3) cubic++;
    if (cubic == n) { // Fault: a cubic graph need not be connected.
        std::cout << "1\n";
        return 0;
    }
    for (int u = 1; u <= n; u++)
        if (!seen[u]) count++, visit(u);
    std::cout << count << '\n';
}
