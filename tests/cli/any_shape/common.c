/* Put in front of each program here. ROLE says which part of its problem the program plays. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GENERATOR, REFERENCE, FAULTY };

static void generate(void);
static void solve(int faulty);

static int draw(int low, int high) { return low + (int)(random() % (high - low + 1)); }

static int next(void) {
    int value = 0;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(int argc, char **argv) {
    if (ROLE == GENERATOR && argc > 1) {
        srandom((unsigned)strtoull(argv[1], NULL, 10));
        generate();
    } else {
        solve(ROLE == FAULTY);
    }
    return 0;
}
