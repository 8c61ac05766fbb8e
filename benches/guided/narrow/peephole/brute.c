// A 32-bit register, at first 0, after all operations.
#include <stdio.h>
int main(void) {
    int q;
    char op[4];
    unsigned r = 0, x;
    if (scanf("%d", &q) != 1) return 1;
    while (q-- && scanf("%3s %u", op, &x) == 2) {
        if (op[0] == 'a') r += x;
        if (op[0] == 's') r -= x;
        if (op[0] == 'x') r ^= x;
        if (op[0] == 'm') r *= x;
        if (op[0] == 'o') r |= x;
    }
    printf("%u\n", r);
}
