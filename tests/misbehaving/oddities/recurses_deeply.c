// AC: uses most of the memory limit as stack.
#include "fixture.h"

static int dive(int depth) {
    volatile char frame[1024] = {1};
    return depth == 0 ? 0 : dive(depth - 1) + frame[depth % 1024];
}

int main(void) {
    if (dive(48000) >= 0) puts("ok");
}
