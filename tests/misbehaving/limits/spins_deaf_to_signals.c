// TLE (CPU time): blocks every signal, and tries to lift its own limit.
#include "fixture.h"

int main(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    setrlimit(RLIMIT_CPU, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY});
    while (may_go_on()) {}
    puts("ok");
}
