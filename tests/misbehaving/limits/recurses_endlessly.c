// MLE: its stack grows past the memory limit.
#include "fixture.h"

static int dive(int depth) {
    volatile char frame[1024] = {1};
    return depth == 0 ? 0 : dive(depth - 1) + frame[depth % 1024];
}

int main(void) {
    printf("%d\n", dive(1 << 20));
}
