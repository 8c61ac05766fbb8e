/* The fork server as an object to link into a static program. It lies dormant unless the judge asks. */

#include "serve.h"

static void start(int argc, char **argv, char **envp) {
    const char *own_arguments = take_variable(envp, "COUNTERCASE_LINKED=");
    if (own_arguments) serve(argc, argv, number_in(own_arguments));
}

/* This runs after the C library has set itself up, and before any constructor. */
__attribute__((used, section(".preinit_array"))) static void (*hook)(int, char **, char **) = start;
