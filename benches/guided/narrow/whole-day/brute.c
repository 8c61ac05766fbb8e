// For each span of seconds [start, stop), the number of calendar days that it touches.
#include <stdio.h>
int main(void) {
    int n, start, stop;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- && scanf("%d %d", &start, &stop) == 2) {
        int first = start / 86400, last = (stop - 1) / 86400;
        printf("%d\n", last - first + 1);
    }
}
