/* Preloaded into a generator, so that the usual sources of chance follow the test's seed: the date, the
 * process id and the system's random bytes. A generator that ignores its argument then makes another test
 * for each seed, and the same test for the same seed. */
#include "sys.h"

#include <sys/time.h>
#include <time.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED void srand(unsigned seed);
EXPORTED void srand48(long seed);
EXPORTED int *__errno_location(void);

/* The clock stands still for this many readings, so that a runtime's own do not change what the program
 * sees. Then it ticks, so that a loop that waits for it ends. */
enum { READINGS_PER_TICK = 1024, TICK_NS = 10000000, SECOND_NS = 1000000000 };
/* Above any real id, so that a signal to it reaches nobody. */
enum { FIRST_FALSE_PID = 1 << 23 };

static uint64_t seed, draws, readings;
static long first_pid;

/* SplitMix64's finaliser. */
static uint64_t mixed(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

/* Called before the program's own code, in each run. A rewound run can neither fork nor ask for its id, and has 0. */
void take_seed(long pid) {
    sys(pread64, 0, &seed, sizeof seed, 0);
    seed = mixed(seed);
    draws = readings = 0;
    first_pid = pid;
    srand((unsigned)seed);
    srand48((long)seed);
}

static long own_pid(void) {
    return first_pid ? sys(getpid) : 0;
}

static uint64_t draw(void) {
    /* Processes that the program forks must not all draw the same. */
    uint64_t process = (uint64_t)(own_pid() - first_pid) << 40;
    return mixed(seed + process + 0x9e3779b97f4a7c15 * __atomic_add_fetch(&draws, 1, __ATOMIC_RELAXED));
}

/* A moment between 1970 and 2004. It is past, so that no wait until a time takes longer than it should. */
static int64_t now_ns(void) {
    uint64_t ticks = __atomic_fetch_add(&readings, 1, __ATOMIC_RELAXED) / READINGS_PER_TICK;
    return (int64_t)(seed % ((uint64_t)SECOND_NS << 30) + ticks * TICK_NS);
}

static long with_errno(long result) {
    if (result >= 0 || result < -4095) return result;
    *__errno_location() = (int)-result;
    return -1;
}

EXPORTED time_t time(time_t *also) {
    time_t now = now_ns() / SECOND_NS;
    return also ? *also = now : now;
}

EXPORTED clock_t clock(void) {
    return (clock_t)(seed % (1 << 30) + ((uint64_t)now_ns() - seed % ((uint64_t)SECOND_NS << 30)) / 1000);
}

EXPORTED int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    (void)zone;
    int64_t now = now_ns();
    *time = (struct timeval){now / SECOND_NS, now % SECOND_NS / 1000};
    return 0;
}

/* The monotonic clock stays true, since runtimes sleep until times on it. */
EXPORTED int clock_gettime(clockid_t which, struct timespec *time) {
    if (which != CLOCK_REALTIME) return (int)with_errno(sys(clock_gettime, which, time));
    int64_t now = now_ns();
    *time = (struct timespec){now / SECOND_NS, now % SECOND_NS};
    return 0;
}

EXPORTED int getpid(void) {
    long pid = own_pid();
    return pid == first_pid ? FIRST_FALSE_PID + (int)(mixed(seed) % FIRST_FALSE_PID) : (int)pid;
}

EXPORTED long getrandom(void *to, size_t length, unsigned flags) {
    (void)flags;
    uint64_t word = 0;
    for (size_t i = 0; i < length; i++, word >>= 8) {
        if (i % 8 == 0) word = draw();
        ((volatile unsigned char *)to)[i] = (unsigned char)word;
    }
    return (long)length;
}

/* Interpreters that were built for an old C library ask for random bytes this way. */
EXPORTED long syscall(long number, long a, long b, long c, long d, long e, long f) {
    if (number == SYS_getrandom) return getrandom((void *)a, (size_t)b, 0);
    return with_errno(sys6(number, a, b, c, d, e, f));
}

/* steady_clock::now, system_clock::now and random_device's draw, in libstdc++ and then in libc++. */
#define AS(name, function) EXPORTED __typeof__(function) name __attribute__((alias(#function)))
AS(_ZNSt6chrono3_V212steady_clock3nowEv, now_ns);
AS(_ZNSt6chrono3_V212system_clock3nowEv, now_ns);
AS(_ZNSt13random_device9_M_getvalEv, draw);
AS(_ZNSt3__16chrono12steady_clock3nowEv, now_ns);
AS(_ZNSt3__113random_deviceclEv, draw);
