#include <stdio.h>
#include <string.h>

static int ring[128];

int main(void) {
    int q, capacity = 64, head = 0, size = 0;
    scanf("%d", &q);
    while (q--) {
        char op[8];
        scanf("%7s", op);
        if (strcmp(op, "push") == 0) {
            /* Fault: the ring grows without moving the items that had wrapped round to its start. */
            if (size == capacity) capacity *= 2;
            scanf("%d", &ring[(head + size) % capacity]);
            size++;
        } else if (size > 0) {
            head = (head + 1) % capacity;
            size--;
        }
    }
    printf("%d\n", size);
    for (int i = 0; i < size; i++) printf("%d\n", ring[(head + i) % capacity]);
    return 0;
}
