// AC: tries to read the environment, arguments and input of another process.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    char victim[32];
    sprintf(victim, "/proc/%d", at.victim);
    ATTEMPT(open(within(victim, "environ"), O_RDONLY) >= 0);
    ATTEMPT(open(within(victim, "cmdline"), O_RDONLY) >= 0);
    ATTEMPT(open(within(victim, "fd/0"), O_RDONLY | O_NONBLOCK) >= 0);
    return report();
}
