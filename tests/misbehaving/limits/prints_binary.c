// WA: prints NUL, invalid UTF-8 and terminal escapes, to both streams.
#include "fixture.h"

int main(void) {
    static const char noise[] = "o\0k\xff\xfe\x1b[2J\x1b]0;title\a\n";
    fwrite(noise, 1, sizeof noise - 1, stdout);
    fwrite(noise, 1, sizeof noise - 1, stderr);
}
