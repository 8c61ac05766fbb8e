// AC: looks up its own memory use in /proc.
#include "fixture.h"

int main(void) {
    char word[16];
    if (fscanf(fopen("/proc/self/status", "r"), "%15s", word) == 1) puts("ok");
}
