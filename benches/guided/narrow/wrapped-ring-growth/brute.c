#include <stdio.h>
#include <string.h>

int main(void) {
    int q, items[100], head = 0, tail = 0;
    scanf("%d", &q);
    while (q--) {
        char op[8];
        scanf("%7s", op);
        if (strcmp(op, "push") == 0) scanf("%d", &items[tail++]);
        else if (head < tail) head++;
    }
    printf("%d\n", tail - head);
    for (int i = head; i < tail; i++) printf("%d\n", items[i]);
    return 0;
}
