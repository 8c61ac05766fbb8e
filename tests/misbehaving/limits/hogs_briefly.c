// MLE: goes just over the limit, and gives it back at once.
#include "fixture.h"

int main(void) {
    char *block = malloc(66 * MIB);
    touch(block, 66 * MIB);
    free(block);
    puts("ok");
}
