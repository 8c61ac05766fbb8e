// AC: ends with system("pause"), as programs from Windows do.
#include "fixture.h"

int main(void) {
    puts("ok");
    if (system("pause") == 0) return 1;
}
