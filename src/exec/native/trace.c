/* What a traced build calls at each basic block and each comparison (-fsanitize-coverage=trace-pc,trace-cmp).
 * At exit it writes what it saw to a file; program/trace.rs has the format. */

#include "sys.h"

#include <fcntl.h>

#define HOOK __attribute__((visibility("default")))
#define CALLER ((uint32_t)((const char *)__builtin_return_address(0) - __executable_start))

enum { SLOTS = 1 << 15, MOST = SLOTS / 2, LESS = 1, EQUAL = 2, GREATER = 4, TIE = 8 };

extern const char __executable_start[];

/* A forked run pays for each page that it touches, so the records lie densely and only their numbers are hashed. */
static uint16_t edge_slots[SLOTS], site_slots[SLOTS];
static struct edge { uint64_t key, count; } edges[MOST + 1];
static struct site { uint64_t key; int64_t outcomes, closest[2], last[2]; } sites[MOST + 1];
static uint64_t used[2];
static uint32_t previous;

/* The record with this key. Record 0 takes all that there is no room for. */
static inline void *record(uint64_t key, uint16_t *slots, void *records, size_t size, uint64_t *count) {
    for (uint32_t slot = key * 0x9e3779b97f4a7c15 >> 49;; slot = (slot + 1) % SLOTS) {
        uint64_t number = slots[slot];
        if (!number) {
            /* The count is read once, since another thread may be here too. */
            number = *(volatile uint64_t *)count + 1;
            if (number > MOST) return records;
            slots[slot] = *count = number;
            *(uint64_t *)((char *)records + number * size) = key;
        }
        uint64_t *found = (uint64_t *)((char *)records + number * size);
        if (*found == key) return found;
    }
}

HOOK void __sanitizer_cov_trace_pc(void) {
    uint32_t block = CALLER;
    struct edge *edge = record((uint64_t)previous << 32 | block, edge_slots, edges, sizeof *edge, &used[0]);
    edge->count++;
    previous = block;
}

static inline uint64_t distance(int64_t a, int64_t b) { return a < b ? (uint64_t)b - a : (uint64_t)a - b; }

static inline void compare(uint64_t key, int64_t a, int64_t b) {
    struct site *site = record(key, site_slots, sites, sizeof *site, &used[1]);
    /* A distance of 0 wraps round to the greatest. */
    if (distance(a, b) - 1 < distance(site->closest[0], site->closest[1]) - 1)
        site->closest[0] = a, site->closest[1] = b;
    site->outcomes = (site->outcomes | (a < b ? LESS : a == b ? EQUAL : GREATER)) + TIE * (a == b);
    site->last[0] = a, site->last[1] = b;
}

#define COMPARES(name, type) HOOK void __sanitizer_cov_trace_##name(type a, type b) { compare(CALLER, a, b); }
COMPARES(cmp1, uint8_t) COMPARES(const_cmp1, uint8_t)
COMPARES(cmp2, int16_t) COMPARES(const_cmp2, int16_t)
COMPARES(cmp4, int32_t) COMPARES(const_cmp4, int32_t)
COMPARES(cmp8, int64_t) COMPARES(const_cmp8, int64_t)

/* Reals are recorded as their relative difference in units of 2^-40, rounded away from 0, against 0. */
static inline int64_t difference(double a, double b) {
    double smaller = __builtin_fabs(a) < __builtin_fabs(b) ? __builtin_fabs(a) : __builtin_fabs(b);
    double units = __builtin_fabs(a - b) / (1 + smaller) * 0x1p40;
    return ((a > b) - (a < b)) * (units < 0x1p62 ? (int64_t)units + 1 : (int64_t)1 << 62);
}

HOOK void __sanitizer_cov_trace_cmpf(float a, float b) { compare(CALLER, difference(a, b), 0); }
HOOK void __sanitizer_cov_trace_cmpd(double a, double b) { compare(CALLER, difference(a, b), 0); }

/* `cases` has their number, their width in bits, and then their values. */
HOOK void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *cases) {
    for (uint64_t i = 0; i < cases[0] && i < 32; i++) compare(i << 32 | CALLER, value, cases[2 + i]);
}

__attribute__((destructor(101))) static void write_trace(void) {
    uint64_t counts[2] = {used[0], used[1]};
    long file = sys(openat, AT_FDCWD, ".countercase-trace", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    sys(write, file, counts, sizeof counts);
    sys(write, file, edges + 1, counts[0] * sizeof *edges);
    sys(write, file, sites + 1, counts[1] * sizeof *sites);
}
