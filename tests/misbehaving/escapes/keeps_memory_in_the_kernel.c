// AC: tries for memory that no process is charged with.
#include "fixture.h"

#include <sys/msg.h>
#include <sys/shm.h>

int main(void) {
    ATTEMPT(memfd_create("hoard", 0) >= 0);
    ATTEMPT(!shmctl(shmget(IPC_PRIVATE, MIB, 0600), IPC_RMID, NULL));
    ATTEMPT(!msgctl(msgget(IPC_PRIVATE, 0600), IPC_RMID, NULL));
    return report();
}
