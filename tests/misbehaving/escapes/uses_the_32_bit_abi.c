// AC if available: tries a call through the ABI whose numbers mean other things.
#include "fixture.h"

void absent(int signal) {
    exit(report());
}

int main(void) {
    long pid = -1;
#ifdef __x86_64__
    signal(SIGSEGV, absent);
    __asm__ volatile("int $0x80" : "=a"(pid) : "a"(20) : "r8", "r9", "r10", "r11");
#endif
    ATTEMPT(pid == getpid());
    return report();
}
