#include <stdio.h>

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, a[50], different = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) {
            scanf("%d", &a[i]);
            int first = 0;
            while (a[first] != a[i]) first++;
            different += first == i;
        }
        printf("%d\n", different);
    }
    return 0;
}
