#include <stdio.h>

static int parent[200001];

static int find(int v) {
    /* Slow: with no path compression and no union by size, the links can form one long chain. */
    while (parent[v] != v) v = parent[v];
    return v;
}

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int v = 1; v <= n; v++) parent[v] = v;
    int groups = n;
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        u = find(u);
        v = find(v);
        if (u < v) parent[v] = u;
        else parent[u] = v;
        groups -= u != v;
        printf("%d\n", groups);
    }
    return 0;
}
