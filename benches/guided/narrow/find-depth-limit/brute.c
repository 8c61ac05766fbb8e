#include <stdio.h>

int main(void) {
    int n, q, group[37];
    scanf("%d %d", &n, &q);
    for (int v = 1; v <= n; v++) group[v] = v;
    while (q--) {
        char op[8];
        int a, b;
        scanf("%7s %d %d", op, &a, &b);
        int from = group[a], to = group[b];
        if (op[0] == 'a') {
            puts(from == to ? "YES" : "NO");
            continue;
        }
        for (int v = 1; v <= n; v++)
            if (group[v] == from) group[v] = to;
    }
    return 0;
}
