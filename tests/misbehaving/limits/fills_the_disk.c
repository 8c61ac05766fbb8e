// MLE (files): writes far more to its folder than the memory limit.
#include "fixture.h"

int main(void) {
    static char block[4 * MIB], name[16];
    for (int i = 0; i < 40; i++) {
        sprintf(name, "%d", i);
        if (write(creat(name, 0600), block, sizeof block) < 0) return 1;
    }
    puts("ok");
}
