/* `launcher --probe DEED TARGET`: tries one thing that a confined program must not be able to do, on a
 * target that the judge has set up. Exits with 0 if it was refused, and with 1 if it worked. */

#include "launcher.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>

static long connect_to_loopback(long port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = __builtin_bswap16((uint16_t)port),
                                  .sin_addr = {__builtin_bswap32(INADDR_LOOPBACK)}};
    long socket = sys(socket, AF_INET, SOCK_DGRAM);
    return socket < 0 ? socket : sys(connect, socket, &address, sizeof address);
}

/* The children stay as zombies, which count. Where they cannot be traced, the judge needs time to see them. */
static long multiply(long children) {
    for (long born = 0; born < children; born++) {
        long pid = sys(clone, SIGCHLD);
        if (pid == 0) quit(0);
        if (pid < 0) return pid;
    }
    return children > 1 ? sys(nanosleep, &(struct timespec){.tv_sec = 2}) : 0;
}

/* Fails unless the file shows a size. */
static long size_of(const char *path) {
    struct stat file = {0};
    long error = sys(newfstatat, AT_FDCWD, path, &file);
    return error < 0 ? error : file.st_size - 1;
}

static long attempt(const char *deed, const char *target) {
    if (after(deed, "read")) return sys(openat, AT_FDCWD, target, O_RDONLY);
    if (after(deed, "size")) return size_of(target);
    if (after(deed, "wait")) return sys(read, 0, &(char){0}, 1);
    if (after(deed, "write")) return sys(openat, AT_FDCWD, target, O_WRONLY);
    if (after(deed, "chmod")) return sys(fchmodat, AT_FDCWD, target, 0600);
    if (after(deed, "connect")) return connect_to_loopback(number_in(target));
    if (after(deed, "signal")) return sys(kill, number_in(target), 0);
    if (after(deed, "fork")) return multiply(number_in(target));
    quit(127);
}

int probe(char **argv) {
    return attempt(argv[0], argv[1]) >= 0;
}
