#include <stdio.h>
#define MOD 998244353
int main(void) {
    int n, x, sum = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- && scanf("%d", &x) == 1) {
        sum += x;
        if (sum > MOD) sum -= MOD; // Fault: should be >=.
    }
    printf("%d\n", sum);
}
