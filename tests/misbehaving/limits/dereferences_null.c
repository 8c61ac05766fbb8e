// RE (SIGSEGV): writes through a null pointer.
#include "fixture.h"

int main(void) {
    volatile int *volatile nowhere = NULL;
    *nowhere = 1;
}
