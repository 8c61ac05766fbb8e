#include <stdio.h>

int main(void) {
    int n, a[200], length[200], best = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        length[i] = 1;
        for (int j = 0; j < i; j++)
            if (a[j] < a[i] && length[j] >= length[i]) length[i] = length[j] + 1;
        if (length[i] > best) best = length[i];
    }
    printf("%d\n", best);
    return 0;
}
