/* The fork server, which lives inside the program that it serves.
 *
 * All that it does is call clone, over and over. A seccomp filter holds each call until the judge wants a
 * run. The child is the judge's own (CLONE_PARENT), and the server sleeps while it lives (CLONE_VFORK). So
 * the server measures nothing and is trusted with nothing: see gate.rs. */
#pragma once

#include "code_copy.h"
#include "sys.h"

#include <sched.h>
#include <signal.h>

/* A server that has made this many runs is likely to make enough more to pay for a copy of its code. */
enum { RUNS_BEFORE_COPY = 12 };

enum { FORK_FLAGS = CLONE_PARENT | CLONE_VFORK | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD };

__attribute__((visibility("default"))) unsigned long pthread_self(void);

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
