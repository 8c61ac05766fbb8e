// Slow when a long prefix of the word matches at many places in the text.
#include <stdio.h>
#include <string.h>
static char text[1000001], word[500001];
int main(void) {
    if (scanf("%1000000s %500000s", text, word) != 2) return 1;
    int n = strlen(text), m = strlen(word), count = 0;
    for (int i = 0; i + m <= n; i++) {
        int j = 0;
        while (j < m && text[i + j] == word[j]) j++;
        count += j == m;
    }
    printf("%d\n", count);
}
