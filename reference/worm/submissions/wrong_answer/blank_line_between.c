// PE: an empty line follows every answer
#include <stdio.h>

static const char *const SENTENCE[] = {
    "The worm successfully made all %d moves.\n\n",
    "The worm ran off the board on move %d.\n\n",
    "The worm ran into itself on move %d.\n\n",
};

int main(void) {
    int total;
    char letters[100];
    while (scanf("%d %99s", &total, letters) == 2) {
        int seen[52][52] = {{0}};
        int a = 25, b = 30, t = 0, ending = 0;
        for (int j = 11; j <= 30; j++) seen[25][j] = j - 10;
        while (!ending && t < total) {
            char letter = letters[t++];
            if (letter == 'N' || letter == 'S') a += letter == 'S' ? 1 : -1;
            else b += letter == 'E' ? 1 : -1;
            if (a == 0 || a == 51 || b == 0 || b == 51) ending = 1;
            else if (seen[a][b] > t) ending = 2;
            seen[a][b] = t + 20;
        }
        printf(SENTENCE[ending], t);
    }
    return 0;
}
