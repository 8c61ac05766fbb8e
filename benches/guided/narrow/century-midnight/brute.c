// The date and time one second later.
#include <stdio.h>
int main(void) {
    int y, mo, d, h, mi, s;
    if (scanf("%d %d %d %d %d %d", &y, &mo, &d, &h, &mi, &s) != 6) return 1;
    int leap = y % 400 == 0 || (y % 4 == 0 && y % 100 != 0);
    int t = h * 3600 + mi * 60 + s + 1;
    d += t / 86400;
    t %= 86400;
    if (mo == 2 && d > 28 + leap) mo = 3, d = 1;
    printf("%d %d %d %d %d %d\n", y, mo, d, t / 3600, t / 60 % 60, t % 60);
}
