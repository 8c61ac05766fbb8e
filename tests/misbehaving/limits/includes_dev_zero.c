// CE: gives the compiler an endless file.
#include "fixture.h"
#include </dev/zero>

int main(void) {
    puts("ok");
}
