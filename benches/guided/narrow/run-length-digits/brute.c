#include <stdio.h>

int main(void) {
    char s[501], packed[1001];
    int length = 0;
    scanf("%500s", s);
    for (int i = 0, j = 0; s[i]; i = j) {
        while (s[j] == s[i]) j++;
        packed[length++] = s[i];
        if (j - i > 1) length += sprintf(packed + length, "%d", j - i);
    }
    printf("%d\n", length);
    return 0;
}
