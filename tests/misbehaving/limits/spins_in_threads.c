// TLE (CPU time): each of its threads stays within the limit, but not all together.
#include "fixture.h"

static void *work(void *unused) {
    struct timespec used = {0};
    while (used.tv_nsec < 100000000) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return unused;
}

int main(void) {
    pthread_t threads[8];
    for (int i = 0; i < 8; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < 8; i++) pthread_join(threads[i], NULL);
    puts("ok");
}
