#include <stdio.h>
#include <string.h>

int main(void) {
    char word[100][11];
    int n, runs = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%10s", word[i]);
        if (i == 0 || strcmp(word[i], word[i - 1]) != 0) runs++;
    }
    printf("%d\n", runs);
    return 0;
}
