#include <cstdio>
#include <set>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> parent(n + 1), colour(n + 1), different(n + 1);
    for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
    for (int v = 1; v <= n; v++) scanf("%d", &colour[v]);
    std::vector<std::set<int>> below(n + 1);
    for (int v = n; v >= 1; v--) {
        below[v].insert(colour[v]);
        different[v] = below[v].size();
        // Slow: the child's set is copied even when it is the larger, so a deep tree copies n^2 / 2 colours.
        below[parent[v]].insert(below[v].begin(), below[v].end());
        below[v].clear();
    }
    for (int v = 1; v <= n; v++) printf("%d\n", different[v]);
}
