// The number of points in or on the circle of radius r about the origin.
#include <stdio.h>
int main(void) {
    int n, count = 0;
    long long r, x, y;
    if (scanf("%d %lld", &n, &r) != 2) return 1;
    while (n-- && scanf("%lld %lld", &x, &y) == 2)
        count += x * x + y * y <= r * r;
    printf("%d\n", count);
}
