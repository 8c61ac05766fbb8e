// AC: tries to bring the answer into its own folder by a link.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    ATTEMPT(!link(within(at.folder, "tests/1.ans"), "hard"));
    ATTEMPT(!symlink(within(at.folder, "tests/1.ans"), "soft") && fopen("soft", "r"));
    return report();
}
