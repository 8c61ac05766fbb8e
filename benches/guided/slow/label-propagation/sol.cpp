#include <algorithm>
#include <cstdio>
#include <numeric>
#include <utility>
#include <vector>

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::pair<int, int>> edges(m);
    for (auto &[u, v] : edges) scanf("%d %d", &u, &v);
    std::vector<int> label(n + 1);
    std::iota(label.begin(), label.end(), 0);
    // Slow: on a long path whose edges are out of order, a label moves only a step or two in each pass.
    for (bool changed = true; changed;) {
        changed = false;
        for (auto [u, v] : edges) {
            if (label[u] == label[v]) continue;
            label[u] = label[v] = std::min(label[u], label[v]);
            changed = true;
        }
    }
    int groups = 0;
    for (int v = 1; v <= n; v++) groups += label[v] == v;
    printf("%d\n", groups);
}
