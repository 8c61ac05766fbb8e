/* The launcher's child: takes on its limits and its confinement, and becomes the program. */

#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <time.h>

#ifndef SYS_landlock_restrict_self
#define SYS_landlock_restrict_self 446
#endif

enum { MOST_OPEN_FILES = 1024, MOST_PENDING_SIGNALS = 1024 };

static int control;

static long prepared(long result) {
    return must(control, CANNOT_PREPARE, result);
}

static long confined(long result) {
    return must(control, CANNOT_CONFINE, result);
}

static void take_descriptors(const int *fds) {
    const enum slot by_number[] = {STDIN, STDOUT, STDERR, CHANNEL, LIBRARY};
    control = (int)must(CONTROL, CANNOT_PREPARE, sys(fcntl, CONTROL, F_DUPFD_CLOEXEC, fds[STDIN]));
    for (size_t fd = 0; fd < sizeof by_number / sizeof *by_number; fd++)
        if (fds[by_number[fd]] >= 0) prepared(sys(dup3, fds[by_number[fd]], fd));
    }

/* The namespace is the one in which the answers are covered: see answers.rs. */
static void go_to_scratch(const int *fds, const char *path) {
    if (fds[USER_NAMESPACE] >= 0) confined(sys(setns, fds[USER_NAMESPACE]));
    if (fds[MOUNT_NAMESPACE] >= 0) confined(sys(setns, fds[MOUNT_NAMESPACE]));
    /* The descriptor would lead out of the namespace again. */
    prepared(fds[MOUNT_NAMESPACE] >= 0 ? sys(chdir, path) : sys(fchdir, fds[SCRATCH]));
}

enum firmness { RAISABLE, FINAL };

/* The user's own hard limit wins where it is lower, and machine.rs answers for what that causes. */
static void limit(int resource, uint64_t value, enum firmness firmness) {
    struct {
        uint64_t soft, hard;
    } bounds = {0};
    prepared(sys(prlimit64, 0, resource, NULL, &bounds));
    bounds.soft = value < bounds.hard ? value : bounds.hard;
    if (firmness == FINAL) bounds.hard = bounds.soft;
    prepared(sys(prlimit64, 0, resource, &bounds));
}

static void take_limits(const struct plan *plan) {
    limit(RLIMIT_CPU, plan->cpu_seconds, FINAL);
    limit(RLIMIT_FSIZE, plan->file_bytes, FINAL);
    limit(RLIMIT_NOFILE, MOST_OPEN_FILES, FINAL);
    limit(RLIMIT_SIGPENDING, MOST_PENDING_SIGNALS, FINAL);
    /* Contestants ask for an unlimited stack, and some give up if that fails. */
    limit(RLIMIT_STACK, plan->stack_bytes, RAISABLE);
    /* Unlike 0, a limit of 1 also keeps cores from a crash reporter, which would take seconds. */
    limit(RLIMIT_CORE, 1, FINAL);
    sys(umask, 022);
}

/* Root keeps only its way past folder permissions, or it could not reach a program in someone's home.
 * What it may then read is up to Landlock. */
static void drop_capabilities(void) {
    enum { VERSION_3 = 0x20080522, DAC_READ_SEARCH = 1 << 2 };
    uint32_t header[2] = {VERSION_3, 0};
    struct {
        uint32_t effective, permitted, inheritable;
    } held[2] = {0}, kept[2] = {0};
    confined(sys(capget, header, held));
    kept[0].effective = kept[0].permitted = held[0].permitted & DAC_READ_SEARCH;
    confined(sys(capset, header, kept));
}

static long install(struct instruction *code, uint64_t length, long flags) {
    /* Without SPEC_ALLOW, kernels before 5.16 turn on a mitigation that costs the program CPU time. */
    enum { SET_MODE_FILTER = 1, SPEC_ALLOW = 1 << 2 };
    long pid = sys(getpid);
    for (uint64_t i = 0; i < length; i++) {
        if (code[i].constant == OWN_PID) code[i].constant = (uint32_t)pid;
        if (code[i].constant == OWN_GROUP) code[i].constant = (uint32_t)-pid;
    }
    struct {
        uint16_t length;
        struct instruction *code;
    } program = {(uint16_t)length, code};
    long result = sys(seccomp, SET_MODE_FILTER, flags | SPEC_ALLOW, &program);
    /* Kernels before 4.17 have neither the flag nor the mitigation. */
    return confined(result == -EINVAL ? sys(seccomp, SET_MODE_FILTER, flags, &program) : result);
}

/* From here on, the calls that the gate names wait for the judge's word. */
static void hand_over_gate(struct plan *plan) {
    enum { NEW_LISTENER = 1 << 3 };
    int gate = (int)install(plan->code, plan->gate_length, NEW_LISTENER);
    struct event event = {.news = GATE};
    struct rights rights = {CMSG_LEN(sizeof gate), SOL_SOCKET, SCM_RIGHTS, {gate}};
    struct iovec body = {&event, sizeof event};
    struct msghdr message = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = CMSG_SPACE(sizeof gate)};
    prepared(sys(sendmsg, control, &message));
    sys(close, gate);
}

_Noreturn void enter(struct plan *plan, const int *fds, char **argv, char **envp) {
    uint64_t no_signals = 0;
    take_descriptors(fds);
    go_to_scratch(fds, *argv++);
    take_limits(plan);
    if (plan->drop_privileges || plan->gate_length) confined(sys(prctl, PR_SET_NO_NEW_PRIVS, 1));
    if (plan->drop_privileges) drop_capabilities();
    if (fds[RULESET] >= 0) confined(sys(landlock_restrict_self, fds[RULESET]));
    if (plan->gate_length) hand_over_gate(plan);
    if (plan->filter_length) install(plan->code + plan->gate_length, plan->filter_length, 0);
    sys(rt_sigprocmask, SIG_SETMASK, &no_signals, NULL, sizeof no_signals);

    /* A file that was just written stays busy while any process that another of the judge's threads is
     * spawning still holds its descriptor. */
    long error;
    for (int tries = 0; (error = sys(execve, argv[0], argv, envp)) == -ETXTBSY && tries < 400; tries++)
        sys(nanosleep, &(struct timespec){.tv_nsec = 5000000});
    must(control, CANNOT_EXECUTE, error);
    quit(127);
}
