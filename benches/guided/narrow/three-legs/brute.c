// The number of pairs of vertices that are a diameter apart.
#include <stdio.h>
int main(void) {
    static int d[201][201], pairs[201];
    int n, u, v;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) d[i][j] = i == j ? 0 : n;
    for (int i = 1; i < n && scanf("%d %d", &u, &v) == 2; i++) d[u][v] = d[v][u] = 1;
    for (int k = 1; k <= n; k++)
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (d[i][k] + d[k][j] < d[i][j]) d[i][j] = d[i][k] + d[k][j];
    for (int i = 1; i <= n; i++)
        for (int j = 1; j < i; j++) pairs[d[i][j]]++;
    while (!pairs[n]) n--;
    printf("%d\n", pairs[n]);
}
