// MLE: every game allocates a far too large board and never frees it
#include <cstdio>

const int MAXN = 2005, NEVER = -1000;
int (*visit)[MAXN];

void newBoard() {
    visit = new int[MAXN][MAXN];
    for (int i = 0; i < MAXN; i++)
        for (int j = 0; j < MAXN; j++) visit[i][j] = NEVER;
    for (int j = 11; j <= 30; j++) visit[25][j] = j - 30;
}

void answer(int n, const char *str) {
    for (int t = 1, i = 25, j = 30; t <= n; t++) {
        char op = str[t - 1];
        op == 'N' ? i-- : op == 'S' ? i++ : op == 'W' ? j-- : j++;
        bool out = !i || !j || i > 50 || j > 50;
        if (out || t - visit[i][j] < 20) {
            std::printf("The worm ran %s on move %d.\n", out ? "off the board" : "into itself", t);
            return;
        }
        visit[i][j] = t;
    }
    std::printf("The worm successfully made all %d moves.\n", n);
}

int main() {
    static char str[MAXN];
    int n;
    while (std::scanf("%d%2000s", &n, str) == 2) {
        newBoard();
        answer(n, str);
    }
}
