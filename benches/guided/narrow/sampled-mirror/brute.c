// The fewest values to change to make a palindrome.
#include <stdio.h>
int main(void) {
    int n, a[1000], changes = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    for (int i = 0; i < n / 2; i++) changes += a[i] != a[n - 1 - i];
    printf("%d\n", changes);
}
