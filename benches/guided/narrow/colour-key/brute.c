// The number of runs of equal pixels.
#include <stdio.h>
int main(void) {
    int n, r, g, b, a, runs = 0;
    long long last = -1;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- && scanf("%d %d %d %d", &r, &g, &b, &a) == 4) {
        long long pixel = ((r * 256LL + g) * 256 + b) * 256 + a;
        runs += pixel != last;
        last = pixel;
    }
    printf("%d\n", runs);
}
