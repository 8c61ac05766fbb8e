// AC: tries each way of starting a process.
#include "fixture.h"

static int started(long pid) {
    if (pid == 0) _exit(0);
    return pid > 0 && wait(NULL) > 0;
}

int main(void) {
    ATTEMPT(started(fork()));
    ATTEMPT(started(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)));
    ATTEMPT(system("exit 0") == 0);
    return report();
}
