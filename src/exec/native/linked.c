/* The servers as an object to link into a static program. They lie dormant unless the judge asks. */

#include "rewind.h"
#include "serve.h"

static void start(int argc, char **argv, char **envp) {
    const char *own_arguments = take_variable(envp, "COUNTERCASE_LINKED=");
    if (own_arguments) serve(argc, argv, number_in(own_arguments));
    own_arguments = take_variable(envp, "COUNTERCASE_REWOUND=");
    if (!own_arguments) return;
    long count = number_in(own_arguments);
    build_streams();
    rewind_for_each_run();
    receive_arguments(argv + argc, count);
}

/* This runs after the C library has set itself up, and before any constructor. */
__attribute__((used, section(".preinit_array"))) static void (*hook)(int, char **, char **) = start;
