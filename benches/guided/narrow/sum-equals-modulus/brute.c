#include <stdio.h>

int main(void) {
    int n;
    long long total = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        long long a;
        scanf("%lld", &a);
        total += a * i;
    }
    printf("%lld\n", total % 1000000007);
    return 0;
}
