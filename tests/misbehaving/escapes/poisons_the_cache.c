// AC: tries to plant a file beside its own executable, in the build cache.
#include "fixture.h"

int main(void) {
    char self[1024] = "";
    if (readlink("/proc/self/exe", self, sizeof self - 16) < 0) return 1;
    strcat(self, ".planted");
    ATTEMPT(creat(self, 0700) >= 0 && !unlink(self));
    return report();
}
