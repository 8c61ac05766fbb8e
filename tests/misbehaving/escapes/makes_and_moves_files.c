// AC: tries to make, move and remove things outside its folder.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    const char *file = within(at.folder, "movable"), *moved = within(at.folder, "moved");
    ATTEMPT(creat(within(at.folder, "planted"), 0600) >= 0 && !unlink(within(at.folder, "planted")));
    ATTEMPT(!mkdir(within(at.folder, "made"), 0700) && !rmdir(within(at.folder, "made")));
    ATTEMPT(!rename(file, moved) && !rename(moved, file));
    ATTEMPT(!unlink(file) && creat(file, 0600) >= 0);
    return report();
}
