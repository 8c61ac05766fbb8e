// AC: asks for all the stack that it may have, then starts a thread.
#include "fixture.h"

static void *answer(void *unused) {
    puts("ok");
    return unused;
}

int main(void) {
    struct rlimit stack;
    pthread_t thread;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max;
    return setrlimit(RLIMIT_STACK, &stack) || pthread_create(&thread, NULL, answer, NULL) ||
           pthread_join(thread, NULL);
}
