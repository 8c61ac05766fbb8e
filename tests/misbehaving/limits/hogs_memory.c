// MLE: allocates and touches a gigabyte.
#include "fixture.h"

int main(void) {
    for (int i = 0; i < 1024; i++) touch(malloc(MIB), MIB);
    puts("ok");
}
