#include <stdio.h>
int main(void) {
    static char s[1001];
    const char *word = "coconut";
    int state = 0, count = 0;
    if (scanf("%1000s", s) != 1) return 1;
    for (int i = 0; s[i]; i++) {
        if (s[i] == word[state]) state++;
        else state = s[i] == 'c'; // Fault: "coco" and a 'c' should go to state 3.
        if (state == 7) count++, state = 0;
    }
    printf("%d\n", count);
}
