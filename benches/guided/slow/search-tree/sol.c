// Slow when distinct keys come in sorted or zigzag order: the tree is never balanced.
#include <stdio.h>
static int key[200001], child[200001][2];
int main(void) {
    int n, x, root = 0, size = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- && scanf("%d", &x) == 1) {
        int *link = &root;
        while (*link && key[*link] != x) link = &child[*link][x > key[*link]];
        if (!*link) {
            *link = ++size;
            key[size] = x;
        }
    }
    printf("%d\n", size);
}
