#include <stdio.h>

int main(void) {
    int n, m, u[60], v[60], reached[41] = {0, 1}, count = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d", &u[i], &v[i]);
    for (int from = 1; from <= n; from++) {
        if (!reached[from]) continue;
        count++;
        for (int i = 0; i < m; i++)
            if (u[i] == from) reached[v[i]] = 1;
    }
    printf("%d\n", count);
    return 0;
}
