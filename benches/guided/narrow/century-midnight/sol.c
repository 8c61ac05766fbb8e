#include <stdio.h>
static int days(int y, int mo) {
    if (mo == 2) return y % 4 == 0 ? 29 : 28; // Fault: 1900 is no leap year.
    return mo == 4 || mo == 6 || mo == 9 || mo == 11 ? 30 : 31;
}
int main(void) {
    int y, mo, d, h, mi, s;
    if (scanf("%d %d %d %d %d %d", &y, &mo, &d, &h, &mi, &s) != 6) return 1;
    if (++s == 60) s = 0, mi++;
    if (mi == 60) mi = 0, h++;
    if (h == 24) {
        h = 0;
        if (++d > days(y, mo)) d = 1, mo++;
    }
    printf("%d %d %d %d %d %d\n", y, mo, d, h, mi, s);
}
