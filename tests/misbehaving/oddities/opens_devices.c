// AC: reaches its streams, and random bytes, by their names in /dev.
#include "fixture.h"

int main(void) {
    if (!freopen("/dev/stdin", "r", stdin) || getchar() != '/') return 1;
    if (!fopen("/dev/stderr", "w") || !fopen("/dev/null", "w")) return 2;
    if (fgetc(fopen("/dev/urandom", "r")) == EOF) return 3;
    fputs("ok\n", fopen("/dev/stdout", "w"));
}
