// Leaves a child in a session of its own where it may, names its processes in a file, and sleeps.
#include "fixture.h"

int main(void) {
    int child = getchar() == 'f' ? fork() : getpid();
    if (child == 0) {
        setsid();
    } else {
        dprintf(creat("unfinished", 0600), "%d %d %d", getpid(), child, getpgid(0));
        rename("unfinished", "pids");
    }
    sleep(100);
}
