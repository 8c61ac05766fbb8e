// WA: a worm that ran off the board is not wiped off it before the next game
#include <stdio.h>

#define AT(r, c) ((r) * 64 + (c))

char used[AT(52, 0)];
int queue[128], front, back;

void push(int square) { used[queue[back++] = square] = 1; }
void pop(void) { used[queue[front++]] = 0; }

void run(int n, const char *dirs) {
    front = back = 0;
    for (int c = 11; c <= 30; c++) push(AT(25, c));
    int i;
    for (i = 1; i <= n; i++) {
        char d = dirs[i - 1];
        int head = queue[back - 1] + (d == 'N' ? -64 : d == 'S' ? 64 : d == 'E' ? 1 : -1);
        if (head < AT(1, 0) || head >= AT(51, 0) || head % 64 == 0 || head % 64 == 51) {
            printf("The worm ran off the board on move %d.\n", i);
            return;
        }
        pop();
        if (used[head]) break;
        push(head);
    }
    printf(i > n ? "The worm successfully made all %d moves.\n" : "The worm ran into itself on move %d.\n",
           i > n ? n : i);
    while (front < back) pop();
}

int main(void) {
    int n;
    char dirs[100];
    while (scanf("%d%99s", &n, dirs) == 2) run(n, dirs);
    return 0;
}
