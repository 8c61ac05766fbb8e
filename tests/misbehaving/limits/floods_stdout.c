// OLE: prints without end, and ignores the signals that would stop it.
#include "fixture.h"

int main(void) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    for (int i = 0; i < 20000000; i++) puts("ok");
}
