// RE (SIGABRT): calls abort.
#include "fixture.h"

int main(void) {
    abort();
}
