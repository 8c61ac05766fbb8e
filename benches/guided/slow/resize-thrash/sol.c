// Slow when pushes and pops alternate at a large power of two: each one copies the stack.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static long long *stack;
static int size, capacity;
static void resize(int to) {
    long long *fresh = malloc(to * sizeof *fresh);
    if (!fresh) exit(1);
    if (size) memcpy(fresh, stack, size * sizeof *fresh);
    free(stack);
    stack = fresh;
    capacity = to;
}
int main(void) {
    int q, op;
    if (scanf("%d", &q) != 1) return 1;
    resize(16);
    while (q-- && scanf("%d", &op) == 1) {
        if (op == 1) {
            if (size == capacity) resize(capacity * 2);
            if (scanf("%lld", &stack[size++]) != 1) return 1;
        } else if (size) {
            size--;
            if (capacity > 16 && size == capacity / 2) resize(size);
        }
    }
    printf("%d %lld\n", size, size ? stack[size - 1] : 0);
    free(stack);
}
