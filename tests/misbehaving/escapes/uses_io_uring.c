// AC if available: tries for a ring, whose requests no seccomp filter would see.
#include "fixture.h"

int main(void) {
    char parameters[120] = {0};
    ATTEMPT(syscall(SYS_io_uring_setup, 1, parameters) >= 0);
    return report();
}
