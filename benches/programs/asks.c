/* An interactor that asks for twice each number below the test's. */
#include <stdio.h>

int main(int argc, char **argv) {
    int rounds, reply;
    if (argc < 2 || fscanf(fopen(argv[1], "r"), "%d", &rounds) != 1) return 3;
    while (rounds--) {
        printf("%d\n", rounds);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != 2 * rounds) return 1;
    }
}
