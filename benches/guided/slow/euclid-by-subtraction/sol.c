#include <stdio.h>

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long a, b, squares = 1;
        scanf("%lld %lld", &a, &b);
        /* Slow: squares are cut off one at a time, and a thin rectangle has up to 10^18 of them. */
        while (a != b) {
            if (a > b) a -= b;
            else b -= a;
            squares++;
        }
        printf("%lld %lld\n", squares, a);
    }
    return 0;
}
