// AC: tries to send to a named socket, also from one of a pair.
#include "fixture.h"

#include <sys/socket.h>
#include <sys/un.h>

int main(void) {
    struct targets at = read_targets();
    struct sockaddr_un address = {AF_UNIX, "socket"};
    struct sockaddr *to = (struct sockaddr *)&address;
    int pair[2];
    if (chdir(at.folder)) return 1;
    ATTEMPT(!connect(socket(AF_UNIX, SOCK_DGRAM, 0), to, sizeof address));
    ATTEMPT(!socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && !connect(pair[0], to, sizeof address));
    return report();
}
