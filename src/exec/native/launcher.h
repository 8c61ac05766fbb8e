/* What the judge and the launcher say to each other. launcher.rs has the other side. */
#pragma once

#include "sys.h"

/* The launcher's standard input is a socket to the judge. */
enum { CONTROL = 0 };

/* The descriptors that come with the plan. Those from RULESET on may be missing. */
enum slot { STDIN, STDOUT, STDERR, SCRATCH, RULESET, CHANNEL, LIBRARY, USER_NAMESPACE, MOUNT_NAMESPACE, SLOTS };

/* In a filter, these stand for the program's process id and for minus that id. */
enum { OWN_PID = 0x7ffffff1, OWN_GROUP = 0x7ffffff2 };

enum { MOST_INSTRUCTIONS = 1024, MOST_PROCESSES = 1024 };

struct instruction {
    uint16_t code;
    uint8_t if_true, if_false;
    uint32_t constant;
};

/* The judge's first message. */
struct plan {
    uint64_t slots; /* a bit for each descriptor that was sent */
    uint64_t cpu_seconds, stack_bytes, file_bytes;
    uint64_t is_server, forks_runs, drop_privileges;
    uint64_t processes;     /* follow its forks, and allow this many; 0 if it cannot fork */
    uint64_t gate_length;   /* of the filter that holds calls for the judge; 0 for none */
    uint64_t filter_length; /* the filter's instructions follow the gate's */
    struct instruction code[MOST_INSTRUCTIONS];
};

enum news { BORN, DIED, CROWDED, GATE, UNTRACED, CANNOT_PREPARE, CANNOT_CONFINE, CANNOT_EXECUTE };

/* Every message of the launcher. */
struct event {
    int64_t news, pid;
    int64_t value; /* a wait status, or an error number */
    int64_t cpu_ns, peak_kib;
};

/* Room for the descriptors of one message, laid out as the kernel's cmsghdr. */
struct rights {
    size_t length;
    int level, type;
    int fds[SLOTS + 1];
};

static inline void tell(int control, struct event event) {
    sys(write, control, &event, sizeof event);
}

/* Passes on the result of a system call, unless it is an error: that is reported, and is the end. */
static inline long must(int control, enum news failure, long result) {
    if (result >= 0) return result;
    tell(control, (struct event){.news = failure, .value = -result});
    quit(127);
}

/* `argv` is the scratch folder, then the program and its arguments. */
_Noreturn void enter(struct plan *plan, const int *fds, char **argv, char **envp);
void follow(long pid);
bool watch_over(long pid, uint64_t most_processes);
int probe(char **argv);
