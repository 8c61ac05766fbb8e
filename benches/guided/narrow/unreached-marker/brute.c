#include <stdio.h>

int main(void) {
    const long long far = 1000000000000000LL;
    long long d[51][51];
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) d[i][j] = i == j ? 0 : far;
    while (m--) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        if (w < d[u][v]) d[u][v] = w;
    }
    for (int k = 1; k <= n; k++)
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (d[i][k] + d[k][j] < d[i][j]) d[i][j] = d[i][k] + d[k][j];
    printf("%lld\n", d[1][n] == far ? -1 : d[1][n]);
    return 0;
}
