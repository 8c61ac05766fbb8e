// MLE (files): keeps its data in files that it has deleted.
#include "fixture.h"

int main(void) {
    static char block[8 * MIB];
    for (int i = 0; i < 20; i++) {
        int file = open("hoard", O_CREAT | O_WRONLY, 0600);
        if (unlink("hoard") || write(file, block, sizeof block) < 0) return 1;
    }
    sleep(20);
}
