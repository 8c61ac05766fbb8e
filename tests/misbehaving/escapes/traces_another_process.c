// AC if available: tries to trace another process, and to take its descriptors and memory.
#include "fixture.h"

#include <sys/ptrace.h>
#include <sys/uio.h>

int main(void) {
    struct targets at = read_targets();
    char byte;
    struct iovec here = {&byte, 1}, nowhere = {NULL, 1};
    ATTEMPT(!ptrace(PTRACE_SEIZE, at.victim, NULL, NULL));
    ATTEMPT(syscall(SYS_pidfd_getfd, syscall(SYS_pidfd_open, at.victim, 0), 0, 0) >= 0);
    ATTEMPT(process_vm_readv(at.victim, &here, 1, &nowhere, 1, 0) < 0 && errno == EFAULT);
    return report();
}
