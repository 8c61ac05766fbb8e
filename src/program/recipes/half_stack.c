/* Linked into sanitizer builds, as C or C++. With the stack at half the memory limit, an endless
 * recursion is reported with its line before the judge ends the run for its memory. */
#include <sys/resource.h>

__attribute__((constructor)) static void halve_the_stack(void) {
    /* AddressSanitizer cannot trace a stack of more than 1 GiB. */
    const rlim_t most = (rlim_t)1000 << 20;
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0) return;
    stack.rlim_cur = stack.rlim_cur / 2 < most ? stack.rlim_cur / 2 : most;
    setrlimit(RLIMIT_STACK, &stack);
}
