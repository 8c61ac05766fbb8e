/* The launcher: `launcher SCRATCH PROGRAM ARG...` starts one program as the judge's plan says.
 *
 * It is a process of its own for two reasons. A program's peak memory counts that of whatever it was
 * forked from, so that must be tiny. And something must outlive a judge that is killed outright, to take
 * the program with it. */

#include "launcher.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>

/* Newer than some headers, and the same on every architecture. */
#ifndef SYS_close_range
#define SYS_close_range 436
#endif
#ifndef SYS_landlock_add_rule
#define SYS_landlock_add_rule 445
#endif

/* Above the descriptors that a program is given, so that handing them out overwrites none of these. */
enum { FIRST_SPARE_FD = 5 + SLOTS };

/* Compilers call these for structures, even in freestanding code. */
__attribute__((used)) void *memset(void *to, int byte, size_t length) {
    for (volatile char *at = to; length--;) *at++ = (char)byte;
    return to;
}

__attribute__((used)) void *memcpy(void *to, const void *from, size_t length) {
    for (size_t i = 0; i < length; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

static long prepared(long result) {
    return must(CONTROL, CANNOT_PREPARE, result);
}

/* Sheds what came down from the user's shell: its terminal, ignored signals and open files. */
static void start_afresh(void) {
    uint64_t every_signal = ~0ull, default_action[4] = {0};
    sys(rt_sigprocmask, SIG_SETMASK, &every_signal, NULL, sizeof every_signal);
    prepared(sys(setsid));
    for (int signal = 1; signal <= 64; signal++) sys(rt_sigaction, signal, default_action, NULL, 8);
    if (sys(close_range, 3, ~0u) < 0)
        for (int fd = 3; fd < 4096; fd++) sys(close, fd);
    sys(prctl, PR_SET_NAME, "countercase-run");
}

static void receive(struct plan *plan, int *fds) {
    struct rights rights = {0};
    struct iovec body = {plan, sizeof *plan};
    struct msghdr message = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = sizeof rights};
    if (prepared(sys(recvmsg, CONTROL, &message)) == 0 || message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) quit(127);
    const int *received = rights.fds;
    for (int slot = 0; slot < SLOTS; slot++) {
        fds[slot] = -1;
        if (!(plan->slots >> slot & 1)) continue;
        fds[slot] = (int)prepared(sys(fcntl, *received, F_DUPFD_CLOEXEC, FIRST_SPARE_FD));
        sys(close, *received++);
    }
}

/* Runtimes and sanitizers read /proc/self. The folder stays open here, because the rule is tied to an
 * inode that the kernel would otherwise be free to replace. */
static void allow_own_proc(int ruleset, long pid) {
    enum { PATH_BENEATH = 1, READ_FILE = 1 << 2, READ_DIR = 1 << 3 };
    char digits[24] = {0}, *name = digits + sizeof digits - 1;
    for (; pid; pid /= 10) *--name = (char)('0' + pid % 10);
    long proc = sys(openat, AT_FDCWD, "/proc", O_PATH);
    struct __attribute__((packed)) {
        uint64_t access;
        int32_t folder;
    } rule = {READ_FILE | READ_DIR, (int32_t)sys(openat, proc, name, O_PATH)};
    sys(landlock_add_rule, ruleset, PATH_BENEATH, &rule);
}

/* A fork server is the judge's child and not ours, so there is only the judge to wait for. */
static bool stand_by(long server) {
    char byte;
    bool dismissed = sys(read, CONTROL, &byte, 1) == 1;
    sys(kill, server, SIGKILL);
    sys(kill, -server, SIGKILL);
    return dismissed;
}

static _Noreturn void launch(char **argv, char **envp) {
    static struct plan plan;
    int fds[SLOTS], go[2];
    start_afresh();
    receive(&plan, fds);
    bool serves = plan.is_server;
    prepared(sys(pipe2, go, O_CLOEXEC));
    sys(prctl, PR_SET_CHILD_SUBREAPER, 1);

    long pid = prepared(sys(clone, SIGCHLD | (serves ? CLONE_PARENT : 0)));
    if (pid == 0) {
        char byte;
        prepared(sys(setsid));
        if (!serves) sys(prctl, PR_SET_PDEATHSIG, SIGKILL);
        sys(close, go[1]);
        if (sys(read, go[0], &byte, 1) != 1) quit(127);
        enter(&plan, fds, argv + 1, envp);
    }
    if (fds[RULESET] >= 0 && !plan.forks_runs) allow_own_proc(fds[RULESET], pid);
    /* So that a program that closes its output is seen to have done so. */
    sys(close, fds[STDOUT]);
    if (plan.processes) follow(pid);
    tell(CONTROL, (struct event){.news = BORN, .pid = pid});
    sys(write, go[1], "", 1);

    bool judge_lives = serves ? stand_by(pid) : watch_over(pid, plan.processes);
    /* If there is anything in it, the next judge sweeps it up. */
    if (!judge_lives) sys(unlinkat, AT_FDCWD, argv[1], AT_REMOVEDIR);
    quit(0);
}

__attribute__((used)) _Noreturn void begin(long *stack) {
    char **argv = (char **)(stack + 1);
    if (stack[0] < 3) quit(127);
    if (after(argv[1], "--probe")) quit(probe(argv + 2));
    launch(argv, argv + stack[0] + 1);
}

#if defined(__x86_64__)
__asm__(".text\n.globl _start\n_start: mov %rsp, %rdi\n and $-16, %rsp\n call begin");
#else
__asm__(".text\n.globl _start\n_start: mov x0, sp\n bl begin");
#endif
