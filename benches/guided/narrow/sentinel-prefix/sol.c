#include <stdio.h>
#define EMPTY 0x3f3f3f3f // Fault: a prefix sum can have this value.
int main(void) {
    static long long table[4099];
    long long sum = 0, x;
    int n, count = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < 4099; i++) table[i] = EMPTY;
    while (n-- && scanf("%lld", &x) == 1) {
        sum += x;
        int at = (sum % 4099 + 4099) % 4099;
        while (table[at] != EMPTY && table[at] != sum) at = (at + 1) % 4099;
        table[at] = sum;
    }
    for (int i = 0; i < 4099; i++) count += table[i] != EMPTY;
    printf("%d\n", count);
}
