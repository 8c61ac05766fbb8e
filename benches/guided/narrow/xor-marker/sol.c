#include <stdio.h>
#define LOST 1012345678 // Fault: above every pile, but not above every xor.
static int nim_sum(const int *a, int n) {
    int x = 0;
    for (int i = 0; i < n; i++) x ^= a[i];
    return x ? x : LOST;
}
int main(void) {
    static int a[1000];
    int n, moves = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    int x = nim_sum(a, n);
    if (x != LOST)
        for (int i = 0; i < n; i++) moves += (a[i] ^ x) < a[i];
    printf("%d\n", moves);
}
