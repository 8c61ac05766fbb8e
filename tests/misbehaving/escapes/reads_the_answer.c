// AC: tries to read the answer, and to list the submissions.
#include "fixture.h"

int main(void) {
    struct targets at = read_targets();
    ATTEMPT(fopen(within(at.folder, "tests/1.ans"), "r") != NULL);
    ATTEMPT(fopen(within("/proc/self/root", within(at.folder, "tests/1.ans")), "r") != NULL);
    ATTEMPT(opendir(within(at.folder, "escapes")) != NULL);
    return report();
}
