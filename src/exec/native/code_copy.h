/* Moves a server's code into anonymous huge pages.
 *
 * A child inherits no mapping of a file's pages, and would fault its code in bit by bit, while the other
 * cores' children contend for the same pages. Anonymous memory is inherited, and a huge page cheaply. */
#pragma once

#include "sys.h"

#include <elf.h>
#include <sys/mman.h>

__attribute__((visibility("default"))) unsigned long getauxval(unsigned long type);

/* Less code is not worth a huge page, and more is mostly tables that a run may never touch. */
enum { HUGE_PAGE = 2 << 20, LEAST_CODE = 256 << 10, MOST_CODE = 16 << 20 };

/* Puts a copy of this part of the program in its place. If any step fails, the original stays. */
static inline void replace_by_copy(uintptr_t start, uintptr_t length) {
    uintptr_t room = length + 3 * HUGE_PAGE;
    long area = sys(mmap, NULL, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (area < 0) return;
    volatile uint64_t *copy = (uint64_t *)(((area + HUGE_PAGE - 1) & -HUGE_PAGE) + start % HUGE_PAGE);
    if (sys(madvise, area, room, MADV_HUGEPAGE) == 0) {
        for (size_t i = 0; i < length / sizeof *copy; i++) copy[i] = ((const uint64_t *)start)[i];
        if (sys(mprotect, copy, length, PROT_READ | PROT_EXEC) == 0)
            sys(mremap, copy, length, length, MREMAP_MAYMOVE | MREMAP_FIXED, start);
    }
    sys(munmap, area, room);
}

/* For the executable's first segments, as far as they are read-only and adjoin. */
static inline void copy_code(void) {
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
    /* A static executable that can move does not say where it is, and then the headers lie outside. */
    bool is_in_place = getauxval(AT_PHDR) - from < to - from;
    if (is_in_place && to - from >= LEAST_CODE && to - from <= MOST_CODE) replace_by_copy(from, to - from);
}
