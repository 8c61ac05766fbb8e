// AC: finds its folder empty, and leaves it deep, locked and full of odd things.
#include "fixture.h"

int main(void) {
    int entries = 0;
    for (DIR *here = opendir("."); readdir(here);) entries++;
    if (entries != 2 || mkdir("locked", 0) || mkfifo("pipe", 0) || creat("\xff\n", 0) < 0) return 1;
    for (int depth = 0; depth < 1200; depth++)
        if (mkdir("d", 0300) || chdir("d")) return 2;
    puts("ok");
}
