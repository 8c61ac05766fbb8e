/* What a server does around its runs, whether it forks for each or rewinds. */
#pragma once

#include "fork.h"
#include "rewind.h"
#include "sys.h"

/* A run's arguments arrive on CHANNEL, each ending in a NUL. LIBRARY is where preloaded.c came from. */
enum { CHANNEL = 3, LIBRARY = 4, MOST_ARGUMENT_BYTES = 4096 };

/* The constructor and destructor of std::ios_base::Init, in programs that have them. */
__attribute__((weak, visibility("default"))) void _ZNSt8ios_base4InitC1Ev(void *), _ZNSt8ios_base4InitD1Ev(void *);

/* Returns the value of the variable, or NULL. Its entry is not removed, since some runtimes find the
 * kernel's auxiliary vector by walking to the end of the list. It becomes a second copy of the last entry,
 * which is none of ours: the list is sorted, and TMPDIR is in it. */
static inline const char *take_variable(char **envp, const char *name_and_equals) {
    for (char **entry = envp; *entry; entry++) {
        const char *value = after(*entry, name_and_equals);
        if (!value) continue;
        char **last = entry;
        while (last[1]) last++;
        *entry = *last;
        return value;
    }
    return NULL;
}

/* The server was started with as many arguments as each run has, so only the last `count` pointers need
 * change, and both constructors and main see them. */
static inline void receive_arguments(char **end, long count) {
    static char bytes[MOST_ARGUMENT_BYTES];
    if (count == 0) return;
    sys(read, CHANNEL, bytes, sizeof bytes);
    for (char *at = bytes; count > 0; count--) {
        end[-count] = at;
        while (*at++) {}
    }
}

/* The first such object builds the streams and the locale. It is destroyed again so that the program's own
 * is still the last, whose end flushes the streams. */
static inline void build_streams(void) {
    char streams;
    if (_ZNSt8ios_base4InitC1Ev && _ZNSt8ios_base4InitD1Ev) {
        _ZNSt8ios_base4InitC1Ev(&streams);
        _ZNSt8ios_base4InitD1Ev(&streams);
    }
}

/* Serves a program whose own constructors have yet to run. */
static inline void serve(int argc, char **argv, long own_arguments, bool rewinds) {
    build_streams();
    if (rewinds) rewind_for_each_run();
    else fork_for_each_run();
    receive_arguments(argv + argc, own_arguments);
    if (own_arguments && !rewinds) sys(close, CHANNEL);
}
