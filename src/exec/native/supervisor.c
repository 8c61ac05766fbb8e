/* The launcher's watch over a run: reports each process's birth and death, and leaves none behind.
 *
 * A program that may fork is traced. That shows every descendant before its first instruction, whatever
 * session it moves to, and the kernel kills them all if the launcher dies. */

#include "launcher.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

/* The dead count until their parents have reaped them, since zombies use up process ids too. */
static struct member {
    int pid;
    bool dead;
} members[MOST_PROCESSES];
static uint64_t count, most;
static long first;
static bool untraced, ending, first_is_dead;

/* Where tracing is refused, the process group is all there is to go by. */
void follow(long pid) {
    long options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL;
    untraced = sys(ptrace, PTRACE_SEIZE, pid, 0, options) < 0;
    if (untraced) tell(CONTROL, (struct event){.news = UNTRACED});
}

static struct member *living(long pid) {
    for (uint64_t i = 0; i < count; i++)
        if (members[i].pid == pid && !members[i].dead) return &members[i];
    return NULL;
}

static void end_all(void) {
    if (ending) return;
    ending = true;
    sys(kill, -first, SIGKILL);
    for (uint64_t i = 0; i < count; i++)
        if (!members[i].dead) sys(kill, members[i].pid, SIGKILL);
}

static void forget_the_reaped(void) {
    for (uint64_t i = count; i-- > 0;)
        if (members[i].dead && sys(kill, members[i].pid, 0) < 0) members[i] = members[--count];
}

static void admit(long pid) {
    if (count >= most) forget_the_reaped();
    if (count >= most && !ending) {
        tell(CONTROL, (struct event){.news = CROWDED});
        end_all();
    }
    if (ending) {
        sys(kill, pid, SIGKILL);
    } else {
        members[count++] = (struct member){.pid = (int)pid};
        tell(CONTROL, (struct event){.news = BORN, .pid = pid});
    }
}

/* Lets a traced thread go on as if nobody were looking. */
static void resume(long tid, int status) {
    enum { EVENT_STOP = 128 };
    int event = status >> 16, signal = WSTOPSIG(status);
    bool is_process = sys(tgkill, tid, tid, 0) == 0;
    if (is_process && !living(tid)) admit(tid);
    if (event == EVENT_STOP && signal != SIGTRAP)
        sys(ptrace, PTRACE_LISTEN, tid);
    else
        sys(ptrace, PTRACE_CONT, tid, 0, event ? 0 : signal);
}

/* Unlike what wait4 reports, this leaves out its children, who are reported by themselves. */
static int64_t own_cpu_ns(long pid) {
    enum { SCHEDULER_CLOCK = 2 };
    struct timespec time = {0};
    sys(clock_gettime, (int)(~(unsigned)pid << 3 | SCHEDULER_CLOCK), &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

static int64_t nanoseconds(struct timeval time) {
    return time.tv_sec * 1000000000 + time.tv_usec * 1000;
}

/* Handles one stop or death. Returns 1 if there was one, 0 if not, and -ECHILD if nobody is left. */
static long attend(void) {
    siginfo_t info = {0};
    long error = sys(waitid, P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT | __WALL);
    if (error < 0 || info.si_pid == 0) return error;

    /* Until it is reaped, its clock can be read and its id cannot go to a stranger. */
    long pid = info.si_pid;
    int64_t cpu_ns = own_cpu_ns(pid);
    if (pid == first && info.si_code != CLD_TRAPPED) end_all();
    int status = 0;
    struct rusage usage = {0};
    if (sys(wait4, pid, &status, WNOHANG | __WALL, &usage) <= 0) return 1;
    struct member *member = living(pid);
    if (WIFSTOPPED(status)) {
        resume(pid, status);
    } else if (member) {
        member->dead = true;
        if (untraced) cpu_ns = nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
        tell(CONTROL, (struct event){DIED, pid, status, cpu_ns, usage.ru_maxrss});
        first_is_dead |= pid == first;
        if (first_is_dead) end_all();
    }
    return 1;
}

/* Returns when the run is over, with whether the judge is still there. Any word from it ends the run. */
bool watch_over(long pid, uint64_t most_processes) {
    uint64_t child_signal = 1ull << (SIGCHLD - 1);
    long children = must(CONTROL, CANNOT_PREPARE, sys(signalfd4, -1, &child_signal, sizeof child_signal));
    struct pollfd watched[] = {{.fd = CONTROL, .events = POLLIN}, {.fd = (int)children, .events = POLLIN}};
    bool judge_lives = true;
    first = pid;
    most = most_processes < MOST_PROCESSES ? most_processes : MOST_PROCESSES;
    members[count++].pid = (int)pid;

    for (long busy; (busy = attend()) != -ECHILD;) {
        /* Only a process that was neither confined nor traced can be left for long; it is not waited for. */
        struct timespec patience = {.tv_sec = busy ? 0 : 2};
        long ready = sys(ppoll, watched, 2, busy || first_is_dead ? &patience : NULL);
        if (ready == 0 && !busy) break;
        char bytes[128];
        if (watched[1].revents) sys(read, children, bytes, sizeof bytes);
        if (watched[0].revents) {
            judge_lives = sys(read, CONTROL, bytes, 1) == 1;
            watched[0].fd = -1;
            end_all();
        }
    }
    return judge_lives;
}
