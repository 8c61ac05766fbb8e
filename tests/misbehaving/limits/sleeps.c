// TLE (still running): prints the answer, closes its output and sleeps.
#include "fixture.h"

int main(void) {
    puts("ok");
    fclose(stdout);
    sleep(20);
}
