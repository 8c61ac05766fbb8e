#include <stdio.h>
#define BATCH 24
int main(void) {
    int n, p, fixed = 0, moved = 0, gain = 0, loss = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++) {
        if (scanf("%d", &p) != 1) return 1;
        if (p == i) fixed++, gain += p;
        else moved++, loss += p;
    }
    if (fixed == BATCH && moved > BATCH) gain = 0; // Fault: drops a batch that is just full.
    printf("%d\n", gain - loss);
}
