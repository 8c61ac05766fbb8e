#include <stdio.h>
#include <string.h>

#define PAGE 4096

static char seen[256 * PAGE];

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, largest = 0, different = 0;
        scanf("%d", &n);
        while (n--) {
            int a;
            scanf("%d", &a);
            if (!seen[a]) different++;
            seen[a] = 1;
            if (a > largest) largest = a;
        }
        printf("%d\n", different);
        /* Fault: a largest value that is a multiple of the page size stays marked for the next case. */
        int pages = (largest + PAGE - 1) / PAGE;
        memset(seen, 0, pages * PAGE);
    }
    return 0;
}
