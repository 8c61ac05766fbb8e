#include <stdio.h>
#include <string.h>

static char text[500001], pattern[500001];

int main(void) {
    scanf("%500000s %500000s", text, pattern);
    int n = strlen(text), m = strlen(pattern), found = 0;
    for (int start = 0; start + m <= n; start++) {
        int length = 0;
        /* Slow: in repetitive text, most of the pattern is compared again at every start. */
        while (length < m && text[start + length] == pattern[length]) length++;
        found += length == m;
    }
    printf("%d\n", found);
    return 0;
}
