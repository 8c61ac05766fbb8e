#include <stdio.h>

int main(void) {
    const char *names[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    long long bytes, size = 1;
    int unit = 0;
    scanf("%lld", &bytes);
    /* Fault: the unit is chosen before rounding, so 1024.0 of it can be printed for 1.0 of the next. */
    while (bytes / size >= 1024) {
        size *= 1024;
        unit++;
    }
    long long tenths = (bytes * 10 + size / 2) / size;
    printf("%lld.%lld %s\n", tenths / 10, tenths % 10, names[unit]);
    return 0;
}
