/* The fork server, which lives inside the program that it serves.
 *
 * All that it does is call clone, over and over. A seccomp filter holds each call until the judge wants a
 * run. The child is the judge's own (CLONE_PARENT), and the server sleeps while it lives (CLONE_VFORK). So
 * the server measures nothing and is trusted with nothing: see fork/gate.rs. */
#pragma once

#include "code_copy.h"
#include "sys.h"

#include <sched.h>
#include <signal.h>

/* A run's arguments arrive on CHANNEL, each ending in a NUL. LIBRARY is where preloaded.c came from. */
enum { CHANNEL = 3, LIBRARY = 4, MOST_ARGUMENT_BYTES = 4096 };

/* A server that has made this many runs is likely to make enough more to pay for a copy of its code. */
enum { RUNS_BEFORE_COPY = 12 };

enum { FORK_FLAGS = CLONE_PARENT | CLONE_VFORK | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD };

#pragma GCC visibility push(default)
unsigned long pthread_self(void);
/* The constructor and destructor of std::ios_base::Init, in programs that have them. */
__attribute__((weak)) void _ZNSt8ios_base4InitC1Ev(void *), _ZNSt8ios_base4InitD1Ev(void *);
#pragma GCC visibility pop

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

/* The C library keeps the thread's id in its descriptor, where its own fork has the kernel renew it. */
static inline int *cached_thread_id(void) {
    int *descriptor = (int *)pthread_self(), id = (int)sys(gettid);
    for (int i = 0; i < 256; i += 2)
        if (descriptor[i] == id) return &descriptor[i];
    quit(127);
}

/* Returns only in a child, once for each run. The kernel ignores the third argument, and the judge reads
 * the last child's id from it. */
static inline void fork_for_each_run(void) {
    int *thread_id = cached_thread_id();
    for (long child = 0, runs = 0;; runs++) {
        if (runs == RUNS_BEFORE_COPY) copy_code();
#if defined(__x86_64__)
        child = sys(clone, FORK_FLAGS, NULL, child, thread_id);
#else
        child = sys(clone, FORK_FLAGS, NULL, child, NULL, thread_id);
#endif
        if (child == 0) return;
        if (child < 0) quit(127);
    }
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
static inline void serve(int argc, char **argv, long own_arguments) {
    build_streams();
    fork_for_each_run();
    receive_arguments(argv + argc, own_arguments);
    if (own_arguments) sys(close, CHANNEL);
}
