/* The fork server as a library to preload into a dynamic program, or into CPython. */

#include "serve.h"

#include <elf.h>
#include <sys/mman.h>

#pragma GCC visibility push(default)
__attribute__((weak)) void Py_LeaveRecursiveCall(void);
unsigned long getauxval(unsigned long type);
int nice(int increment);
#pragma GCC visibility pop

/* In the library that has seeded.c. */
__attribute__((weak, visibility("hidden"))) void take_seed(void);

enum { HUGE_PAGE = 2 << 20 };

static bool is_server, python_will_fork;

/* Puts a copy of this part of the program in its place. If any step fails, the original stays. */
static void copy_to_huge_pages(uintptr_t start, uintptr_t length) {
    long area = sys(mmap, NULL, length + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (area < 0) return;
    volatile uint64_t *copy = (uint64_t *)((area + HUGE_PAGE - 1) & -HUGE_PAGE);
    if (sys(madvise, copy, length, MADV_HUGEPAGE) == 0) {
        for (size_t i = 0; i < length / sizeof *copy; i++) copy[i] = ((const uint64_t *)start)[i];
        if (sys(mprotect, copy, length, PROT_READ | PROT_EXEC) == 0)
            sys(mremap, copy, length, length, MREMAP_MAYMOVE | MREMAP_FIXED, start);
    }
    sys(munmap, area, length + HUGE_PAGE);
}

/* A child inherits no mapping of a file's pages, and would fault the interpreter's code in bit by bit. A
 * huge page of anonymous memory is inherited whole, for the price of one entry. */
static void keep_code_mapped(void) {
    const Elf64_Phdr *segment = (const Elf64_Phdr *)getauxval(AT_PHDR), *end = segment + getauxval(AT_PHNUM);
    uintptr_t page = getauxval(AT_PAGESZ), base = 0, from = 0, to = 0;
    for (; segment < end; segment++) {
        if (segment->p_type == PT_PHDR) base = getauxval(AT_PHDR) - segment->p_vaddr;
        if (segment->p_type != PT_LOAD) continue;
        uintptr_t start = (base + segment->p_vaddr) & -page;
        if (segment->p_flags & PF_W || (to && start > to)) break;
        if (!to) from = start;
        to = (base + segment->p_vaddr + segment->p_memsz + page - 1) & -page;
    }
    from = (from + HUGE_PAGE - 1) & -HUGE_PAGE;
    to &= -HUGE_PAGE;
    if (from < to) copy_to_huge_pages(from, to - from);
}

/* A preloaded library is initialised after the system's libraries, and before the program. */
__attribute__((constructor)) static void start(int argc, char **argv, char **envp) {
    sys(close, LIBRARY);
    take_variable(envp, "LD_PRELOAD=");
    take_variable(envp, "LD_BIND_NOW=");
    python_will_fork = take_variable(envp, "COUNTERCASE_PYTHON=");
    if (python_will_fork) keep_code_mapped();
    const char *own_arguments = take_variable(envp, "COUNTERCASE_PRELOADED=");
    is_server = python_will_fork || own_arguments;
    if (own_arguments) serve(argc, argv, number_in(own_arguments));
    if (take_seed) take_seed();
}

/* server.py's way in, as os.nice. Unlike os.fork it spares each child the rebuilding of CPython's locks,
 * which a process with one thread does not need. */
int nice(int increment) {
    /* A call that the program itself makes is left to a run by exec, which is what a plain fork asks for. */
    if (!is_server) return increment;
    if (!python_will_fork) return (int)sys(clone, SIGCHLD);
    python_will_fork = false;
    /* Gives back the one frame that server.py takes from the script's recursion limit. */
    if (Py_LeaveRecursiveCall) Py_LeaveRecursiveCall();
    fork_for_each_run();
    if (take_seed) take_seed();
    return increment;
}
