#include <cstdio>
#include <utility>

int parent[37], height[37];

int find(int v) {
    // Fault: 32 vertices joined in equal halves make a tree of height 5, and this climbs only 4 steps.
    for (int step = 0; step < 4 && parent[v] != v; step++) v = parent[v];
    return v;
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int v = 1; v <= n; v++) parent[v] = v;
    while (q--) {
        char op[8];
        int a, b;
        scanf("%7s %d %d", op, &a, &b);
        a = find(a);
        b = find(b);
        if (op[0] == 'a') {
            puts(a == b ? "YES" : "NO");
        } else if (a != b) {
            if (height[a] < height[b]) std::swap(a, b);
            if (height[a] == height[b]) height[a]++;
            parent[b] = a;
        }
    }
}
