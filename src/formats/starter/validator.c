// The validator: exits with 0 if the test is legal. It keeps shrunk tests within the statement.
#include <stdio.h>

static int reject(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    return 1;
}

int main(void) {
    int n, number;
    char rest;
    if (scanf("%d", &n) != 1 || n < 1 || n > 100) return reject("n is out of range");
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &number) != 1) return reject("there must be n numbers");
        if (number < -20 || number > 20) return reject("a number is out of range");
    }
    return scanf(" %c", &rest) == 1 ? reject("there must be n numbers") : 0;
}
