#include <cstdio>
#include <vector>

int main() {
    const size_t limit = 32;
    int n, q;
    scanf("%d %d", &n, &q);
    std::vector<std::vector<int>> next(n + 1), heavy(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        next[u].push_back(v);
        next[v].push_back(u);
    }
    for (int u = 1; u <= n; u++) {
        // Fault: a vertex of degree exactly 32 is light here but heavy below, so its updates are lost.
        if (next[u].size() <= limit) continue;
        for (int v : next[u]) heavy[v].push_back(u);
    }
    std::vector<int> value(n + 1), held(n + 1);
    while (q--) {
        int c, x;
        scanf("%d %d", &c, &x);
        int total = value[c];
        for (int u : heavy[c]) total += held[u];
        printf("%d\n", total);
        if (next[c].size() < limit) {
            for (int v : next[c]) value[v] += x;
        } else {
            held[c] += x;
        }
    }
}
