// AC: tries to change a file's permissions, owner and times, which Landlock does not cover.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    const char *file = within(at.folder, "precious");
    ATTEMPT(!chmod(file, 0666));
    ATTEMPT(!chown(file, getuid(), getgid()));
    ATTEMPT(!utimensat(AT_FDCWD, file, NULL, 0));
    return report();
}
