// RE (threads): starts thousands of threads.
#include "fixture.h"

static void *idle(void *unused) {
    sleep(20);
    return unused;
}

int main(void) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    for (int i = 0; i < 2000; i++) pthread_create(&(pthread_t){0}, &small, idle, NULL);
    idle(NULL);
}
