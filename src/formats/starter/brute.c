// The reference: slow, but plainly right. It tries every stretch.
#include <stdio.h>

int main(void) {
    int n, numbers[100];
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &numbers[i]) != 1) return 1;
    int best = numbers[0];
    for (int start = 0; start < n; start++)
        for (int end = start, sum = 0; end < n; end++) {
            sum += numbers[end];
            if (sum > best) best = sum;
        }
    printf("%d\n", best);
    return 0;
}
