// How often "coconut" occurs.
#include <stdio.h>
#include <string.h>
int main(void) {
    static char s[1001];
    int count = 0;
    if (scanf("%1000s", s) != 1) return 1;
    for (int i = 0; s[i]; i++) count += strncmp(s + i, "coconut", 7) == 0;
    printf("%d\n", count);
}
