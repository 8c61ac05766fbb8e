#include <stdio.h>

int main(void) {
    long long x[30], y[30];
    int n, bends = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld %lld", &x[i], &y[i]);
    for (int i = 2; i < n; i++)
        bends += (x[i] - x[i - 1]) * (y[i - 1] - y[i - 2]) != (y[i] - y[i - 1]) * (x[i - 1] - x[i - 2]);
    printf("%d\n", bends);
    return 0;
}
