// The fraction a / b in lowest terms.
#include <stdio.h>
static int gcd(int a, int b) {
    return b ? gcd(b, a % b) : a;
}
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d %d\n", a / gcd(a, b), b / gcd(a, b));
}
