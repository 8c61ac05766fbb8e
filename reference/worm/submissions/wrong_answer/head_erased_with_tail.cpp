// WA: when the head takes the tail's square, clearing the tail leaves a hole in the body
#include <cstdio>

struct Game {
    bool grid[51][51] = {};
    int rows[120], cols[120];
    int tail = 0, head = 19;

    Game() {
        for (int i = tail; i <= head; i++) grid[rows[i] = 25][cols[i] = 11 + i] = true;
    }

    bool move(char to, int number) {
        int r = rows[head] - (to == 'N') + (to == 'S'), c = cols[head] - (to == 'W') + (to == 'E');
        if (r <= 0 || c <= 0 || r > 50 || c > 50) {
            std::printf("The worm ran off the board on move %d.\n", number);
            return false;
        }
        if (grid[r][c] && !(r == rows[tail] && c == cols[tail])) {
            std::printf("The worm ran into itself on move %d.\n", number);
            return false;
        }
        head++;
        grid[rows[head] = r][cols[head] = c] = true;
        grid[rows[tail]][cols[tail]] = false;
        tail++;
        return true;
    }
};

int main() {
    int length;
    char plan[100];
    while (std::scanf("%d%99s", &length, plan) == 2) {
        Game game;
        bool alive = true;
        for (int i = 0; alive && i < length; i++) alive = game.move(plan[i], i + 1);
        if (alive) std::printf("The worm successfully made all %d moves.\n", length);
    }
}
