// RE: exits with status 1 after a normal run
#include <stdio.h>
#include <string.h>

int report(const char *what, int move) {
    return printf("The worm ran %s on move %d.\n", what, move);
}

int simulate(const char *path) {
    char rows[20], cols[20];
    memset(rows, 25, sizeof rows);
    for (int i = 0; i < 20; i++) cols[i] = (char)(30 - i);
    for (const char *p = path; *p; p++) {
        int move = (int)(p - path) + 1;
        memmove(rows + 1, rows, 19);
        memmove(cols + 1, cols, 19);
        if (*p == 'N' ? --rows[0] < 1 : *p == 'S' ? ++rows[0] > 50 : *p == 'W' ? --cols[0] < 1 : ++cols[0] > 50)
            return report("off the board", move);
        for (int i = 1; i < 20; i++)
            if (rows[i] == rows[0] && cols[i] == cols[0]) return report("into itself", move);
    }
    return printf("The worm successfully made all %d moves.\n", (int)strlen(path));
}

int main(void) {
    char path[100];
    while (scanf("%*d%99s", path) == 1) simulate(path);
    return 1;
}
