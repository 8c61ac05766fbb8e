// AC: closes its input unread.
#include "fixture.h"

int main(void) {
    fclose(stdin);
    puts("ok");
}
