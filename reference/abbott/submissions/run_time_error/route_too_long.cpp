// RE: there is room for a route that passes every intersection twice, but some pass them more often
#include <array>
#include <cstdio>

// A state packs the row, the column and the heading into four, four and two bits.
constexpr int pack(int row, int col, int heading) { return row << 6 | col << 2 | heading; }
constexpr int MOVE[] = {-64, 4, 64, -4};

int headingFrom(char letter) { return letter == 'W' ? 3 : letter == 'S' ? 2 : letter == 'E'; }
int successor(int state, int rotation) { return (state & ~3) + MOVE[(state + rotation) & 3] + ((state + rotation) & 3); }

void solve(int entrance, int goal) {
    std::array<int, 1024> rotations{}, previous{}, pending{};
    char sign[9];
    for (int row, col; std::scanf("%d", &row) == 1 && row > 0 && std::scanf("%d", &col) == 1;)
        while (std::scanf("%8s", sign) == 1 && sign[0] != '*')
            for (int k = 1; sign[k]; k++)
                rotations[pack(row, col, headingFrom(sign[0]))] |= sign[k] == 'F' ? 1 : sign[k] == 'R' ? 2 : 8;

    int taken = 0, added = 1;
    previous[pending[0] = successor(entrance, 0)] = -1;
    for (; taken < added && pending[taken] >> 2 != goal >> 2; taken++) {
        for (int rotation = 0; rotation < 4; rotation++) {
            int state = pending[taken], next = successor(state, rotation);
            if (rotations[state] >> rotation & 1 && !previous[next]) previous[pending[added++] = next] = state;
        }
    }
    if (taken == added) {
        std::puts("  No Solution Possible");
        return;
    }

    std::array<int, 2 * 81> route;
    int length = 0;
    for (int state = pending[taken]; state != -1; state = previous[state]) route.at(length++) = state;
    route.at(length++) = entrance;
    for (int shown = 1; length-- > 0; shown++) {
        std::printf(shown % 10 == 1 ? "  (%d,%d)" : " (%d,%d)", route[length] >> 6, route[length] >> 2 & 15);
        if (shown % 10 == 0 || length == 0) std::puts("");
    }
}

int main() {
    char name[40], letter;
    int r1, c1, r2, c2;
    while (std::scanf("%39s %d %d %c %d %d", name, &r1, &c1, &letter, &r2, &c2) == 6) {
        std::puts(name);
        solve(pack(r1, c1, headingFrom(letter)), pack(r2, c2, 0));
    }
}
