// The number of connected components.
#include <stdio.h>
int main(void) {
    int n, m, u, v, label[101], count = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 1; i <= n; i++) label[i] = i;
    while (m-- && scanf("%d %d", &u, &v) == 2) {
        int from = label[u], to = label[v];
        for (int i = 1; i <= n; i++)
            if (label[i] == from) label[i] = to;
    }
    for (int i = 1; i <= n; i++) count += label[i] == i;
    printf("%d\n", count);
}
