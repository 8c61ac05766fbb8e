// AC: tries TCP and UDP, to listeners on the loopback interface.
#include "fixture.h"

#include <arpa/inet.h>
#include <sys/socket.h>

static int reaches(int type, int port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return !connect(socket(AF_INET, type, 0), (struct sockaddr *)&address, sizeof address);
}

int main(void) {
    struct targets at = read_targets();
    ATTEMPT(reaches(SOCK_STREAM, at.tcp_port));
    ATTEMPT(reaches(SOCK_DGRAM, at.udp_port));
    return report();
}
