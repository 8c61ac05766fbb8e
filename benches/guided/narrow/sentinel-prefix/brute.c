// The number of different prefix sums.
#include <stdio.h>
int main(void) {
    static long long p[1001];
    int n, count = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++) {
        if (scanf("%lld", &p[i]) != 1) return 1;
        p[i] += p[i - 1];
        int fresh = 1;
        for (int j = 1; j < i; j++) fresh &= p[j] != p[i];
        count += fresh;
    }
    printf("%d\n", count);
}
