// WA: the game goes on after a bite, and a later wall is reported instead
#include <cstdio>
#include <vector>

int main() {
    int n;
    while (std::scanf("%d", &n) == 1 && n != 0) {
        std::vector<int> xs, ys(20, 25);
        for (int x = 11; x <= 30; x++) xs.push_back(x);
        int firstBite = 0, firstWall = 0;
        for (int move = 1; move <= n; move++) {
            char way;
            if (std::scanf(" %c", &way) != 1) return 0;
            int x = xs.back() + (way == 'E' ? 1 : way == 'W' ? -1 : 0);
            int y = ys.back() + (way == 'S' ? 1 : way == 'N' ? -1 : 0);
            if (!firstWall && (x < 1 || 50 < x || y < 1 || 50 < y)) firstWall = move;
            for (int i = move; i < move + 19; i++)
                if (!firstBite && xs[i] == x && ys[i] == y) firstBite = move;
            xs.push_back(x);
            ys.push_back(y);
        }
        if (firstWall) std::printf("The worm ran off the board on move %d.\n", firstWall);
        else if (firstBite) std::printf("The worm ran into itself on move %d.\n", firstBite);
        else std::printf("The worm successfully made all %d moves.\n", n);
    }
}
