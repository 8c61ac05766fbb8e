// WA: the next tail square is guessed from the occupied neighbours
#include <cstdio>
#include <cstring>

const char COMPASS[] = "ENWS";
const int DR[] = {0, -1, 0, 1}, DC[] = {1, 0, -1, 0};
bool taken[52][52];
int headR, headC, tailR, tailC;

void pullTail() {
    taken[tailR][tailC] = false;
    for (int d = 0; d < 4; d++) {
        if (taken[tailR + DR[d]][tailC + DC[d]]) {
            tailR += DR[d];
            tailC += DC[d];
            return;
        }
    }
}

const char *step(char letter) {
    int d = std::strchr(COMPASS, letter) - COMPASS;
    pullTail();
    headR += DR[d];
    headC += DC[d];
    if (headR % 51 == 0 || headC % 51 == 0) return "off the board";
    if (taken[headR][headC]) return "into itself";
    taken[headR][headC] = true;
    return nullptr;
}

int main() {
    int n;
    char line[200];
    while (std::scanf("%d", &n) == 1 && n && std::scanf("%199s", line) == 1) {
        std::memset(taken, 0, sizeof taken);
        headR = tailR = 25, headC = 30, tailC = 11;
        for (int c = tailC; c <= headC; c++) taken[25][c] = true;
        const char *crash = nullptr;
        int made = 0;
        while (!crash && made < n) crash = step(line[made++]);
        if (crash) std::printf("The worm ran %s on move %d.\n", crash, made);
        else std::printf("The worm successfully made all %d moves.\n", n);
    }
}
