/* The fork server as a library to preload into a dynamic program, or into CPython. */

#include "serve.h"

#pragma GCC visibility push(default)
__attribute__((weak)) void Py_LeaveRecursiveCall(void);
int fork(void);
#pragma GCC visibility pop

static bool python_will_fork;

/* A preloaded library is initialised after the system's libraries, and before the program. */
__attribute__((constructor)) static void start(int argc, char **argv, char **envp) {
    sys(close, LIBRARY);
    take_variable(envp, "LD_PRELOAD=");
    take_variable(envp, "LD_BIND_NOW=");
    python_will_fork = take_variable(envp, "COUNTERCASE_PYTHON=");
    const char *own_arguments = take_variable(envp, "COUNTERCASE_PRELOADED=");
    if (own_arguments) serve(argc, argv, number_in(own_arguments));
}

/* server.py gets here through os.fork, so that CPython does for each child all that it does after a
 * fork, such as seeding `random` anew. */
int fork(void) {
    /* The judge never grants this one: it starts the run again by exec. */
    if (!python_will_fork) return (int)sys(clone, SIGCHLD);
    python_will_fork = false;
    /* Gives back the one frame that server.py takes from the script's recursion limit. */
    if (Py_LeaveRecursiveCall) Py_LeaveRecursiveCall();
    fork_for_each_run();
    return 0;
}
