// RE (SIGKILL): dies of the signal that the judge uses, within every limit.
#include "fixture.h"

int main(void) {
    kill(getpid(), SIGKILL);
}
