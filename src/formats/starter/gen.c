// The generator: prints one test. The same seed and size must give the same test.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc < 3) return 1;
    srand(atoi(argv[1]));
    int n = atoi(argv[2]);
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", rand() % 41 - 20, i < n ? ' ' : '\n');
    return 0;
}
