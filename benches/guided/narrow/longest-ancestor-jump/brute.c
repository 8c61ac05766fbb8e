#include <stdio.h>

int main(void) {
    int n, q, parent[101] = {0};
    scanf("%d %d", &n, &q);
    for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
    while (q--) {
        int v, k;
        scanf("%d %d", &v, &k);
        while (k--) v = parent[v];
        printf("%d\n", v == 0 ? -1 : v);
    }
    return 0;
}
