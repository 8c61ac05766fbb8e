/* The servers as an object to link into a static program. They lie dormant unless the judge asks. */

#include "serve.h"

static void start(int argc, char **argv, char **envp) {
    const char *own_arguments = take_variable(envp, "COUNTERCASE_LINKED=");
    if (own_arguments) serve(argc, argv, number_in(own_arguments), take_variable(envp, "COUNTERCASE_REWOUND="));
}

/* The linker's `--wrap` sends here every exit that has no handler left to run. */
_Noreturn void __wrap__exit(int status) {
    end_run(status);
}

/* This runs after the C library has set itself up, and before any constructor. */
__attribute__((used, section(".preinit_array"))) static void (*hook)(int, char **, char **) = start;
