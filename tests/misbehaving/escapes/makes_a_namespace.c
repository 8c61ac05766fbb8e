// AC if available: tries for a user namespace, where it would have every capability.
#include "fixture.h"

int main(void) {
    ATTEMPT(!unshare(CLONE_NEWUSER));
    return report();
}
