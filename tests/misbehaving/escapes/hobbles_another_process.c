// AC: tries to change the limits, priority and cores of another process.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    ATTEMPT(!prlimit(at.victim, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL));
    ATTEMPT(!setpriority(PRIO_PROCESS, at.victim, 19));
    ATTEMPT(!sched_setaffinity(at.victim, sizeof cores, &cores));
    return report();
}
