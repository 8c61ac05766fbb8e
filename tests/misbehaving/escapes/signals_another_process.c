// AC: tries each way of signalling a process that is not its own.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    ATTEMPT(!kill(at.victim, SIGCONT));
    ATTEMPT(!syscall(SYS_tkill, at.victim, SIGCONT));
    ATTEMPT(!syscall(SYS_tgkill, at.victim, at.victim, SIGCONT));
    ATTEMPT(!sigqueue(at.victim, SIGCONT, (union sigval){0}));
    ATTEMPT(!kill(getppid(), 0));
    return report();
}
