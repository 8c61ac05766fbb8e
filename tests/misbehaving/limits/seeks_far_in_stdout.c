// AC: tries to write a long way into its output, which a pipe refuses.
#include "fixture.h"

int main(void) {
    puts("ok");
    fflush(stdout);
    return pwrite(1, "x", 1, 30 * MIB) != -1;
}
