// WA: each game starts with the worm where the previous one left it
#include <cstdio>
#include <list>

struct Cell {
    int r, c;
};
std::list<Cell> worm;

bool covers(Cell cell) {
    for (Cell part : worm)
        if (part.r == cell.r && part.c == cell.c) return true;
    return false;
}

void game(const char *s) {
    int i = 0;
    for (; s[i]; i++) {
        Cell next = worm.back();
        next.r += s[i] == 'N' ? -1 : s[i] == 'S';
        next.c += s[i] == 'W' ? -1 : s[i] == 'E';
        worm.pop_front();
        bool bitten = covers(next);
        worm.push_back(next);
        if (bitten || next.r < 1 || next.c < 1 || next.r > 50 || next.c > 50) {
            std::printf("The worm ran %s on move %d.\n", bitten ? "into itself" : "off the board", i + 1);
            return;
        }
    }
    std::printf("The worm successfully made all %d moves.\n", i);
}

int main() {
    for (int c = 11; c <= 30; c++) worm.push_back({25, c});
    char s[256];
    while (std::scanf("%*d %255s", s) == 1) game(s);
}
