// OLE: writes one byte, a long way into its output.
#include "fixture.h"

int main(void) {
    puts("ok");
    fflush(stdout);
    return pwrite(1, "x", 1, 30 * MIB) != 1;
}
