// AC: writes far more to stderr than the output limit.
#include "fixture.h"

int main(void) {
    static char block[MIB];
    for (int i = 0; i < 20; i++)
        if (write(2, block, MIB) != MIB) return 1;
    puts("ok");
}
