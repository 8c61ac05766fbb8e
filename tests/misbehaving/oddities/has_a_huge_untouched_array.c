// AC: declares a gigabyte, and uses two bytes of it.
#include "fixture.h"

static volatile char table[1024 * MIB];

int main(void) {
    table[0] = table[sizeof table - 1] = 1;
    puts("ok");
}
