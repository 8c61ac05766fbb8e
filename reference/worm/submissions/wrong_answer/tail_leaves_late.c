// WA: the tail leaves its square only after the head has looked at it
#include <stdio.h>

int main(void) {
    int n;
    char moves[128];
    while (scanf("%d", &n) == 1 && n != 0 && scanf("%127s", moves) == 1) {
        int row[20], col[20], lost = 0;
        for (int k = 0; k < 20; k++) row[k] = 25, col[k] = 30 - k;
        for (int i = 0; i < n && !lost; i++) {
            int r = row[0] + (moves[i] == 'S') - (moves[i] == 'N');
            int c = col[0] + (moves[i] == 'E') - (moves[i] == 'W');
            for (int k = 0; k < 20; k++) lost |= row[k] == r && col[k] == c;
            if (lost) {
                printf("The worm ran into itself on move %d.\n", i + 1);
            } else if (r < 1 || r > 50 || c < 1 || c > 50) {
                printf("The worm ran off the board on move %d.\n", i + 1);
                lost = 1;
            }
            for (int k = 19; k > 0; k--) row[k] = row[k - 1], col[k] = col[k - 1];
            row[0] = r, col[0] = c;
        }
        if (!lost) printf("The worm successfully made all %d moves.\n", n);
    }
    return 0;
}
