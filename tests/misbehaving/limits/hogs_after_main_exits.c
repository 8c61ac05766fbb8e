// MLE: hogs in a thread once the first thread has gone.
#include "fixture.h"

static void *hog(void *unused) {
    usleep(20000);
    touch(malloc(100 * MIB), 100 * MIB);
    sleep(20);
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, hog, NULL);
    pthread_exit(NULL);
}
