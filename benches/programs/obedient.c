// Earns whichever verdict its input names.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char order[8];
    if (scanf("%7s", order) != 1) return 2;
    if (!strcmp(order, "RE")) raise(SIGSEGV);
    if (!strcmp(order, "TLE")) for (volatile long i = 0; i < 20000000000L; i++) {}
    if (!strcmp(order, "OLE")) for (int i = 0; i < 1 << 20; i++) puts("0123456789");
    if (!strcmp(order, "MLE")) {
        volatile char *block = malloc(96 << 20);
        for (int i = 0; i < 96 << 20; i += 4096) block[i] = 1;
    }
    puts(strcmp(order, "WA") ? "done" : "undone");
}
