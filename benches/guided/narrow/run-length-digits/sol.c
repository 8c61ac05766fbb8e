#include <stdio.h>

static int packed_length(int run) {
    if (run == 1) return 1;
    if (run < 10) return 2;
    /* Fault: a run of exactly 100 needs three digits, not two. */
    if (run <= 100) return 3;
    return 4;
}

int main(void) {
    char s[501];
    int length = 0, run = 0;
    scanf("%500s", s);
    for (int i = 0; s[i]; i++) {
        run++;
        if (s[i + 1] != s[i]) {
            length += packed_length(run);
            run = 0;
        }
    }
    printf("%d\n", length);
    return 0;
}
