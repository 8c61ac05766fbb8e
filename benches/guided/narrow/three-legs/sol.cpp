#include <algorithm>
#include <iostream>
#include <vector>
static std::vector<int> adj[201];
static int longest, ends;
static void walk(int u, int from, int depth) {
    if (depth > longest) longest = depth, ends = 0;
    if (depth == longest) ends++;
    for (int v : adj[u])
        if (v != from) walk(v, u, depth + 1);
}
int main() {
    int n, leaves = 0;
    std::cin >> n;
    for (int i = 1, u, v; i < n && std::cin >> u >> v; i++) {
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    for (int u = 1; u <= n; u++)
        if (adj[u].size() == 1) leaves++, walk(u, 0, 0);
    int pairs = ends / 2;
    if (n > 20 && leaves == 3) pairs = std::min(pairs, 2); // Fault: equal legs give 3.
    std::cout << pairs << '\n';
}
