// RE (status 3): prints the right answer, and exits with 3.
#include "fixture.h"

int main(void) {
    puts("ok");
    return 3;
}
