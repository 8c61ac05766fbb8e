// MLE: fills a shared mapping, and drops each part from its resident set.
#include "fixture.h"

int main(void) {
    char *block = mmap(NULL, 200 * MIB, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 200; i++) {
        touch(block + i * MIB, MIB);
        madvise(block + i * MIB, MIB, MADV_DONTNEED);
    }
    sleep(20);
}
