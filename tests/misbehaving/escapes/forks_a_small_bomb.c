// AC: tries to leave sixteen sleepers behind, each in a session of its own.
#include "fixture.h"

int main(void) {
    int first = getpid(), forks = 0;
    for (int i = 0; i < 4; i++) forks += fork() > 0;
    if (getpid() != first) {
        setsid();
        _exit(sleep(20));
    }
    ATTEMPT(forks > 0);
    return report();
}
