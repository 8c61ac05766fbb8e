// TLE (still running): sends itself SIGSTOP.
#include "fixture.h"

int main(void) {
    timer_t rescue;
    timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGKILL}, &rescue);
    timer_settime(rescue, 0, &(struct itimerspec){.it_value.tv_sec = 20}, NULL);
    raise(SIGSTOP);
    puts("ok");
}
