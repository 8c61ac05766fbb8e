/* A server that needs no fork: between two runs it puts its own memory back as it was before the first.
 *
 * That is a fresh process only while the kernel holds nothing new for it, so the gate stops every call but a
 * few, and the judge then forks instead. A program could keep state if it set out to, so only the user's own
 * helpers are served this way. */
#pragma once

#include "fork.h"

#if defined(__x86_64__)

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* Past MOST_SAVED a fork is quicker. Copying less than LEAST_DROPPED is quicker than faulting it in again. */
enum { PAGE = 4096, SAVED_STACK = 32 << 10, LEAST_DROPPED = 256 << 10, MOST_SAVED = 1 << 20, MOST_DATA = 64 << 20 };
enum { MOST_SPANS = 64 };

struct span {
    uintptr_t from, to;
    /* It held only zeros, and goes back to the kernel. Any other span is copied back. */
    bool is_dropped;
};

/* It has whole pages of its own, and is no part of what is put back. */
static struct snapshot {
    _Alignas(PAGE) char own_stack[PAGE];
    _Alignas(16) char float_state[512];
    void *jump[5];
    uintptr_t heap_end;
    struct span spans[MOST_SPANS], *last;
    char bytes[MOST_SAVED];
} *snapshot;

static inline void add_span(uintptr_t from, uintptr_t to, bool is_dropped) {
    if (snapshot->last == snapshot->spans + MOST_SPANS) quit(127);
    if (from < to) *snapshot->last++ = (struct span){from, to, is_dropped};
}

/* Large arrays lie in long stretches of pages that hold only zeros. */
static inline void add_anonymous(uintptr_t from, uintptr_t to) {
    if (to - from > MOST_DATA) quit(127);
    for (uintptr_t page = from, zeros = from; page <= to; page += PAGE) {
        uint64_t any = page == to;
        for (size_t i = 0; page < to && i < PAGE / sizeof any; i++) any |= ((const uint64_t *)page)[i];
        if (!any) continue;
        if (page - zeros >= LEAST_DROPPED) {
            add_span(from, zeros, false);
            add_span(zeros, from = page, true);
        }
        zeros = page + PAGE;
    }
    add_span(from, to, false);
}

static inline void add_stack(uintptr_t top) {
    uintptr_t in_use = ((uintptr_t)__builtin_frame_address(0) - SAVED_STACK) & -PAGE;
    /* The kernel maps nothing else within the stack's limit. */
    struct rlimit limit = {0};
    sys(prlimit64, 0, RLIMIT_STACK, NULL, &limit);
    uintptr_t depth = (limit.rlim_cur < 1ul << 32 ? limit.rlim_cur : 1ul << 32) & -PAGE;
    add_span(top - depth, in_use, true);
    add_span(in_use, top, false);
}

/* Reads a field of /proc/self/maps, and the character after it. */
static inline uintptr_t next_hex(const char **text) {
    uintptr_t value = 0;
    for (char digit; (digit = *(*text)++) >= '0' && digit != ':';) value = value << 4 | (digit - (digit > '9' ? 'a' - 10 : '0'));
    return value;
}

/* Goes through every writable mapping. A line is `from-to rw-p offset major:minor inode name`. */
static inline void find_spans(void) {
    long maps = sys(open, "/proc/self/maps", O_RDONLY), length = 0, more;
    while ((more = sys(read, maps, snapshot->bytes + length, MOST_SAVED - length)) > 0) length += more;
    if (more < 0 || length == MOST_SAVED) quit(127);
    sys(close, maps);
    snapshot->last = snapshot->spans;
    uintptr_t own = (uintptr_t)snapshot, frame = (uintptr_t)__builtin_frame_address(0);
    for (const char *at = snapshot->bytes; *at;) {
        uintptr_t from = next_hex(&at), to = next_hex(&at);
        bool is_writable = at[1] == 'w';
        at += sizeof "rw-p";
        for (int skipped = 0; skipped < 3; skipped++) next_hex(&at);
        if (from <= frame && frame < to) add_stack(to);
        /* The kernel joins the snapshot's mapping to a like one beside it. */
        else if (from <= own && own < to) add_anonymous(from, own), add_anonymous(own + sizeof *snapshot, to);
        else if (is_writable && *at == '0') add_anonymous(from, to);
        else if (is_writable) add_span(from, to, false);
        while (*at++ != '\n') {}
    }
}

/* Runs on the snapshot's stack. `status` is how a run ended, or negative before the first. */
static _Noreturn void save_or_restore(long status) {
    struct snapshot *kept = snapshot;
    if (status >= 0) sys(brk, kept->heap_end);
    char *copy = kept->bytes;
    for (struct span *span = kept->spans; span < kept->last; span++) {
        size_t length = span->to - span->from;
        if (span->is_dropped) {
            sys(madvise, span->from, length, MADV_DONTNEED);
            continue;
        }
        char *to = status < 0 ? copy : (char *)span->from, *from = status < 0 ? (char *)span->from : copy;
        if (length > (size_t)(kept->bytes + MOST_SAVED - copy)) quit(127);
        copy += length;
        __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(length) : : "memory");
    }
    /* The gate holds this call until the next run: see `InterceptedCall::Rewound`. */
    sys(getppid, FORK_FLAGS, status);
    __asm__ volatile("fxrstor %0" : : "m"(kept->float_state));
    __builtin_longjmp(kept->jump, 1);
}

static inline _Noreturn void leave_stack(long status) {
    __asm__ volatile("mov %0, %%rsp; call *%1" : : "r"(snapshot->own_stack + PAGE), "r"(save_or_restore), "D"(status) : "memory");
    __builtin_unreachable();
}

/* Returns once for each run. */
__attribute__((noinline)) static void rewind_for_each_run(void) {
    long area = sys(mmap, NULL, sizeof *snapshot, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (area < 0) quit(127);
    snapshot = (struct snapshot *)area;
    snapshot->heap_end = sys(brk, 0);
    find_spans();
    __asm__ volatile("fxsave %0" : "=m"(snapshot->float_state));
    if (!__builtin_setjmp(snapshot->jump)) leave_stack(-1);
}

static inline _Noreturn void end_run(int status) {
    if (snapshot) leave_stack(status & 255);
    quit(status);
}

#else

static inline void rewind_for_each_run(void) {
    quit(127);
}

static inline _Noreturn void end_run(int status) {
    quit(status);
}

#endif
