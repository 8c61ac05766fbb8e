// Whether n is prime.
#include <stdio.h>
int main(void) {
    long long n;
    int prime = 1;
    if (scanf("%lld", &n) != 1) return 1;
    for (long long d = 2; prime && d * d <= n; d++)
        prime = n % d != 0;
    puts(prime ? "YES" : "NO");
}
