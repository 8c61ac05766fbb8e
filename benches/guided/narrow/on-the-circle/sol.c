#include <stdio.h>
#include <stdlib.h>
static int inside(long long x, long long y, long long r) {
    if (x + y <= r) return 1;
    if (x > r || y > r) return 0;
    return x * x + y * y < r * r; // Fault: should be <=.
}
int main(void) {
    int n, r, x, y, count = 0;
    if (scanf("%d %d", &n, &r) != 2) return 1;
    while (n-- && scanf("%d %d", &x, &y) == 2) count += inside(abs(x), abs(y), r);
    printf("%d\n", count);
}
