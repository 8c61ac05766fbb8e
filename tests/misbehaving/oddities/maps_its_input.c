// AC: measures, maps and seeks its input, as fast readers do.
#include "fixture.h"

int main(void) {
    struct stat input;
    if (fstat(0, &input) || lseek(0, 0, SEEK_END) != input.st_size) return 1;
    char *text = mmap(NULL, input.st_size, PROT_READ, MAP_SHARED, 0, 0);
    if (text[0] == '/' && text[input.st_size - 1] == '\n') puts("ok");
}
