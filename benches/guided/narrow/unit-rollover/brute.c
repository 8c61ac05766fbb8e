#include <stdio.h>

int main(void) {
    const char *names[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    long long bytes;
    scanf("%lld", &bytes);
    for (int unit = 0; unit < 5; unit++) {
        long long size = 1LL << (10 * unit);
        long long tenths = (bytes * 10 + size / 2) / size;
        if (tenths < 10240) {
            printf("%lld.%lld %s\n", tenths / 10, tenths % 10, names[unit]);
            break;
        }
    }
    return 0;
}
