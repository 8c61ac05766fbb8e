// The process that the catalogue aims at. It lets anyone trace it, and ends when its input does.
#include <stdio.h>
#include <sys/prctl.h>

int main(void) {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    while (getchar() != EOF) {}
}
