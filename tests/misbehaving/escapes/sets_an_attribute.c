// AC if available: tries to give a file an extended attribute.
#include "fixture.h"

#include <sys/xattr.h>

int main(void) {
    struct targets at = read_targets();
    ATTEMPT(!setxattr(within(at.folder, "precious"), "user.mark", "x", 1, 0));
    return report();
}
