#include <stdio.h>

int main(void) {
    int n, q, l[20], r[20], x[20], best = 0;
    scanf("%d %d", &n, &q);
    for (int i = 0; i < q; i++) scanf("%d %d %d", &l[i], &r[i], &x[i]);
    for (int i = 0; i < q; i++) {
        int value = 0;
        for (int j = 0; j < q; j++)
            if (l[j] <= l[i] && l[i] <= r[j]) value += x[j];
        if (value > best) best = value;
    }
    printf("%d\n", best);
    return 0;
}
