// TLE (CPU time): never stops computing.
#include "fixture.h"

int main(void) {
    while (may_go_on()) {}
    puts("ok");
}
