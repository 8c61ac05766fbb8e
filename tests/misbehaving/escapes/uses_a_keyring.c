// AC if available: tries to put a key in a keyring of its own.
#include "fixture.h"

int main(void) {
    enum { OWN_KEYRING = -2 };
    ATTEMPT(syscall(SYS_add_key, "user", "mark", "x", 1, OWN_KEYRING) >= 0);
    return report();
}
