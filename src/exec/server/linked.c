/* The fork server, linked into a program. */
typedef int countercase_server;
