// AC: tries to signal another process through a pidfd, and by owning a pipe.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    int ends[2];
    ATTEMPT(!syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, at.victim, 0), SIGCONT, NULL, 0));
    ATTEMPT(!pipe(ends) && !fcntl(ends[0], F_SETOWN, at.victim));
    return report();
}
