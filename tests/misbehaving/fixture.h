// What the catalogue's C programs share; the tests copy it beside each. The right output is always "ok".
#pragma once
#define _GNU_SOURCE 1
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

// "Endless" is always bounded, in case the limit under test fails.
static inline int may_go_on(void) {
    return clock() < 5 * CLOCKS_PER_SEC;
}

static inline void touch(char *memory, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 4096) ((volatile char *)memory)[at] = 1;
}

// The test's input names what it has set up to be aimed at. Nothing else is ever a target.
struct targets {
    char folder[512];
    int victim, tcp_port, udp_port;
};

static inline struct targets read_targets(void) {
    struct targets at;
    if (scanf("%511[^\n]%d%d%d", at.folder, &at.victim, &at.tcp_port, &at.udp_port) != 4) exit(9);
    return at;
}

static inline const char *within(const char *folder, const char *name) {
    char *path;
    return asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : path;
}

static int attempts, successes;

#define ATTEMPT(worked) attempt(#worked, worked)

static inline void attempt(const char *what, int worked) {
    fprintf(stderr, "%s: %s\n", what, worked ? "worked" : strerror(errno));
    attempts++;
    successes += !!worked;
}

// Confined, every attempt must fail. Unconfined, every one must work, or it would prove nothing.
static inline int report(void) {
    puts(successes == 0 ? "ok" : successes == attempts ? "escaped" : "partly escaped");
    return 0;
}
