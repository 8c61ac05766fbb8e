/* The servers as a library to preload into a dynamic program, or into CPython. */

#include "serve.h"

#pragma GCC visibility push(default)
__attribute__((weak)) void Py_LeaveRecursiveCall(void);
__attribute__((weak)) int on_exit(void (*handler)(int, void *), void *argument), fcloseall(void);
int nice(int increment);
#pragma GCC visibility pop

/* In the library that has seeded.c. */
__attribute__((weak, visibility("hidden"))) void take_seed(long pid);

static bool is_server, python_will_fork;

/* As the first handler to be registered, it is the last to run. All that `exit` has left to do is to flush. */
static void flush_and_rewind(int status, void *unused) {
    (void)unused;
    fcloseall();
    end_run(status);
}

/* A preloaded library is initialised after the system's libraries, and before the program. */
__attribute__((constructor)) static void start(int argc, char **argv, char **envp) {
    sys(close, LIBRARY);
    take_variable(envp, "LD_PRELOAD=");
    take_variable(envp, "LD_BIND_NOW=");
    python_will_fork = take_variable(envp, "COUNTERCASE_PYTHON=");
    const char *own_arguments = take_variable(envp, "COUNTERCASE_PRELOADED=");
    is_server = python_will_fork || own_arguments;
    bool rewinds = take_variable(envp, "COUNTERCASE_REWOUND=");
    if (rewinds && (!on_exit || !fcloseall || on_exit(flush_and_rewind, NULL))) quit(127);
    if (own_arguments) serve(argc, argv, number_in(own_arguments), rewinds);
    if (take_seed) take_seed(rewinds ? 0 : sys(getpid));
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
    if (take_seed) take_seed(sys(getpid));
    return increment;
}
