#include <stdio.h>

int main(void) {
    int n, q, u[60], v[60], value[61] = {0};
    scanf("%d %d", &n, &q);
    for (int i = 1; i < n; i++) scanf("%d %d", &u[i], &v[i]);
    while (q--) {
        int c, x;
        scanf("%d %d", &c, &x);
        printf("%d\n", value[c]);
        for (int i = 1; i < n; i++) {
            if (u[i] == c) value[v[i]] += x;
            if (v[i] == c) value[u[i]] += x;
        }
    }
    return 0;
}
