/* Accepts a count from 1 to 60 and that many digits from 1 to 9, and nothing else. */
#include <stdio.h>

int main(void) {
    int n = 0;
    if (scanf("%d", &n) != 1 || n < 1 || n > 60 || getchar() != '\n') return 1;
    while (n--) {
        int digit = getchar();
        if (digit < '1' || digit > '9' || getchar() != (n ? ' ' : '\n')) return 1;
    }
    return getchar() != EOF;
}
