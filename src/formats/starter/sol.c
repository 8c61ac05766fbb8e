// The program on trial: the largest sum of a stretch, in one pass. It has a bug.
#include <stdio.h>

int main(void) {
    int n, best, number;
    if (scanf("%d %d", &n, &best) != 2) return 1;
    int ending_here = best;
    while (scanf("%d", &number) == 1) {
        ending_here = number < 0 || ending_here < 0 ? number : ending_here + number;
        if (ending_here > best) best = ending_here;
    }
    printf("%d\n", best);
    return 0;
}
