// TLE (CPU time): does its work in an ifunc resolver, where a fork server would do it just once.
#include "fixture.h"

static void nothing(void) {}

static void (*resolve(void))(void) {
    for (volatile long i = 0; i < 10000000000; i++) {}
    return nothing;
}

void resolved(void) __attribute__((ifunc("resolve")));

int main(void) {
    resolved();
    puts("ok");
}
