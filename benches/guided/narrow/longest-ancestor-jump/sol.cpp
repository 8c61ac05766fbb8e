#include <cstdio>

int up[6][101], depth[101];

int ancestor(int v, int k) {
    if (k > depth[v]) return -1;
    // Fault: when exactly 32 steps remain, neither this loop nor the next takes them.
    for (; k > 32; k -= 32) v = up[5][v];
    for (int level = 0; level < 5; level++)
        if (k >> level & 1) v = up[level][v];
    return v;
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int v = 2; v <= n; v++) {
        scanf("%d", &up[0][v]);
        depth[v] = depth[up[0][v]] + 1;
        for (int level = 1; level < 6; level++) up[level][v] = up[level - 1][up[level - 1][v]];
    }
    while (q--) {
        int v, k;
        scanf("%d %d", &v, &k);
        printf("%d\n", ancestor(v, k));
    }
}
