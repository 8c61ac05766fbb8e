// The sum of the fixed points less the sum of the other values.
#include <stdio.h>
int main(void) {
    int n, p, total = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++) {
        if (scanf("%d", &p) != 1) return 1;
        total += p == i ? p : -p;
    }
    printf("%d\n", total);
}
