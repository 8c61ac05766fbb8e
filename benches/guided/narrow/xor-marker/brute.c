// The number of winning first moves in Nim.
#include <stdio.h>
int main(void) {
    int n, a[1000], moves = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    for (int i = 0; i < n; i++) {
        int rest = 0;
        for (int j = 0; j < n; j++) rest ^= j == i ? 0 : a[j];
        moves += rest < a[i];
    }
    printf("%d\n", moves);
}
