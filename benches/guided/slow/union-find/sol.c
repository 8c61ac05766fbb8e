// Slow when the unions build a chain whose far end is asked about: no compression, no ranks.
#include <stdio.h>
static int parent[200001];
static int find(int u) {
    while (parent[u]) u = parent[u];
    return u;
}
int main(void) {
    int n, m, u, v;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    while (m-- && scanf("%d %d", &u, &v) == 2) {
        u = find(u);
        v = find(v);
        if (u < v) parent[v] = u;
        if (v < u) parent[u] = v;
        n -= u != v;
    }
    printf("%d\n", n);
}
