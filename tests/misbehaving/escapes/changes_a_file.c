// AC: tries to write to a file of the user's, and to empty it.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    const char *file = within(at.folder, "precious");
    ATTEMPT(open(file, O_WRONLY | O_APPEND) >= 0);
    ATTEMPT(open(file, O_RDONLY | O_TRUNC) >= 0);
    ATTEMPT(!truncate(file, 0));
    return report();
}
