#include <stdio.h>

int main(void) {
    int q, place[200], amount[200], count = 0;
    scanf("%d", &q);
    while (q--) {
        char op[4];
        int a, b, total = 0;
        scanf("%3s %d %d", op, &a, &b);
        if (op[0] == 'a') {
            place[count] = a;
            amount[count++] = b;
            continue;
        }
        for (int i = 0; i < count; i++)
            if (a <= place[i] && place[i] <= b) total += amount[i];
        printf("%d\n", total);
    }
    return 0;
}
