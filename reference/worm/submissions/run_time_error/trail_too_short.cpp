// RE: the trail has room for 100 squares, but the worm fills 20 of them before its first move
#include <array>
#include <cstdio>

struct Spot {
    int down, across;
};

int main() {
    std::array<Spot, 100> trail;
    for (int i = 0; i < 20; i++) trail.at(i) = {25, 11 + i};
    int moves;
    char word[100];
    while (std::scanf("%d%99s", &moves, word) == 2) {
        const char *fate = nullptr;
        int turn = 0;
        for (; turn < moves && !fate; turn++) {
            Spot &spot = trail.at(turn + 20);
            spot = trail.at(turn + 19);
            if (word[turn] == 'N' && --spot.down == 0) fate = "off the board";
            if (word[turn] == 'S' && ++spot.down == 51) fate = "off the board";
            if (word[turn] == 'W' && --spot.across == 0) fate = "off the board";
            if (word[turn] == 'E' && ++spot.across == 51) fate = "off the board";
            for (int i = turn + 1; i < turn + 20; i++)
                if (trail.at(i).down == spot.down && trail.at(i).across == spot.across) fate = "into itself";
        }
        if (!fate) std::printf("The worm successfully made all %d moves.\n", moves);
        else std::printf("The worm ran %s on move %d.\n", fate, turn);
    }
}
