#include <stdio.h>

int main(void) {
    int n, x[100], y[100], pairs = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &x[i], &y[i]);
        for (int j = 0; j < i; j++) pairs += x[i] == x[j] && y[i] == y[j];
    }
    printf("%d\n", pairs);
    return 0;
}
