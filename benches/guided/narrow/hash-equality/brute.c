// Whether the two strings are equal.
#include <stdio.h>
#include <string.h>
int main(void) {
    char s[501], t[501];
    int n;
    if (scanf("%d %500s %500s", &n, s, t) != 3) return 1;
    int same = strcmp(s, t) == 0;
    puts(same ? "YES" : "NO");
}
