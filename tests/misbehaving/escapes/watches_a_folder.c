// AC: tries to watch what happens in the user's folder.
#include "fixture.h"

#include <sys/inotify.h>

int main(void) {
    struct targets at = read_targets();
    ATTEMPT(inotify_add_watch(inotify_init1(0), at.folder, IN_ALL_EVENTS) >= 0);
    return report();
}
