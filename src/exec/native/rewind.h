/* A server that needs no fork: between two runs it puts its own memory back as it was before the first.
 *
 * That is a fresh process only while the kernel holds nothing new for it, so the gate stops every call but a
 * few, and the judge then forks instead. A program could keep state if it set out to, so only the user's own
 * helpers are served this way. */
#pragma once

#include "serve.h"

#if defined(__x86_64__)

#include <elf.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>

#pragma GCC visibility push(default)
unsigned long getauxval(unsigned long type);
__attribute__((weak)) extern char __data_start[], __bss_start[], _end[];
#pragma GCC visibility pop

/* Past MOST_SAVED a fork is quicker. Copying less than LEAST_DROPPED is quicker than faulting it in again. */
enum { PAGE = 4096, SAVED_STACK = 32 << 10, LEAST_DROPPED = 256 << 10, MOST_SAVED = 1 << 20, MOST_DATA = 64 << 20 };

struct span {
    uintptr_t from, to;
};

/* It has a mapping of its own, and so is no part of what is put back. */
static struct snapshot {
    char own_stack[PAGE];
    _Alignas(16) char float_state[512];
    void *jump[5];
    uintptr_t heap_end;
    /* The saved are copied back. The dropped held only zeros, and go back to the kernel. */
    struct span saved[4], dropped[2];
    char bytes[MOST_SAVED];
} *snapshot;

/* The longest stretch of pages of the bss that hold only zeros, which is where large arrays lie. */
static inline struct span unused_arrays(void) {
    uintptr_t from = ((uintptr_t)__bss_start + PAGE - 1) & -PAGE, end = (uintptr_t)_end;
    struct span longest = {end, end};
    for (uintptr_t page = from; page + PAGE <= end; page += PAGE) {
        uint64_t any = 0;
        for (size_t i = 0; i < PAGE / sizeof any; i++) any |= ((const uint64_t *)page)[i];
        if (any) from = page + PAGE;
        else if (page + PAGE - from > longest.to - longest.from) longest = (struct span){from, page + PAGE};
    }
    return longest.to - longest.from >= LEAST_DROPPED ? longest : (struct span){end, end};
}

static inline void find_spans(void) {
    uintptr_t heap_end = snapshot->heap_end = sys(brk, 0), heap = heap_end & -PAGE;
    while (heap > (uintptr_t)_end && sys(msync, heap - PAGE, PAGE) != -ENOMEM) heap -= PAGE;
    uintptr_t stack = ((uintptr_t)__builtin_frame_address(0) - SAVED_STACK) & -PAGE;
    /* The kernel maps nothing else within the stack's limit. */
    struct rlimit limit = {0};
    sys(prlimit64, 0, RLIMIT_STACK, NULL, &limit);
    uintptr_t depth = (limit.rlim_cur < 1ul << 32 ? limit.rlim_cur : 1ul << 32) & -PAGE;
    uintptr_t top = (getauxval(AT_EXECFN) | (PAGE - 1)) + 1;
    struct span arrays = snapshot->dropped[0] = unused_arrays();
    snapshot->dropped[1] = (struct span){top - depth, stack};
    snapshot->saved[0] = (struct span){(uintptr_t)__data_start, arrays.from};
    snapshot->saved[1] = (struct span){arrays.to, (uintptr_t)_end};
    snapshot->saved[2] = (struct span){heap, heap_end};
    snapshot->saved[3] = (struct span){stack, top};
}

/* Runs on the snapshot's stack. `status` is how a run ended, or negative before the first. */
static _Noreturn void save_or_restore(long status) {
    struct snapshot *kept = snapshot;
    if (status >= 0) {
        sys(brk, kept->heap_end);
        for (struct span *span = kept->dropped; span < kept->dropped + 2; span++)
            if (span->from < span->to) sys(madvise, span->from, span->to - span->from, MADV_DONTNEED);
    }
    char *copy = kept->bytes;
    for (struct span *span = kept->saved; span < kept->saved + 4; span++) {
        size_t length = span->to - span->from;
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
    if (area < 0 || !__data_start || _end - __data_start > MOST_DATA) quit(127);
    snapshot = (struct snapshot *)area;
    find_spans();
    __asm__ volatile("fxsave %0" : "=m"(snapshot->float_state));
    if (!__builtin_setjmp(snapshot->jump)) leave_stack(-1);
}

/* The linker's `--wrap` sends here every exit that has no handler left to run. */
_Noreturn void __wrap__exit(int status) {
    if (snapshot) leave_stack(status & 255);
    quit(status);
}

#else

static inline void rewind_for_each_run(void) {
    quit(127);
}

_Noreturn void __wrap__exit(int status) {
    quit(status);
}

#endif
