#include <cstdio>
#include <vector>

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    std::vector<int> parent(n + 1);
    for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
    while (q--) {
        int u, v;
        scanf("%d %d", &u, &v);
        // Slow: each query climbs one edge at a time, which takes up to n steps in a deep tree.
        while (u != v) {
            if (u > v) u = parent[u];
            else v = parent[v];
        }
        printf("%d\n", u);
    }
}
