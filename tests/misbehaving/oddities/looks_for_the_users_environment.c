// AC: finds nothing of the environment that the judge was given.
#include "fixture.h"

int main(void) {
    if (!getenv("XDG_CACHE_HOME")) puts("ok");
}
