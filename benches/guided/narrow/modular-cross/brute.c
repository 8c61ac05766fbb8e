// Whether three points are on one line.
#include <stdio.h>
int main(void) {
    long long x[3], y[3], area = 0;
    for (int i = 0; i < 3; i++)
        if (scanf("%lld %lld", &x[i], &y[i]) != 2) return 1;
    for (int i = 0; i < 3; i++)
        area += x[i] * y[(i + 1) % 3] - y[i] * x[(i + 1) % 3];
    puts(area == 0 ? "YES" : "NO");
}
