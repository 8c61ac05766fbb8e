// PE: a route that exactly fills its last line is followed by an empty one
#include <cstdio>
#include <cstring>

struct Step {
    int y, x, face;
    const Step *before;
};

int mask[10][10][4];

int faceOf(char c) { return c == 'E' ? 0 : c == 'S' ? 1 : c == 'W' ? 2 : 3; }

Step take(const Step &s, int face) {
    return {s.y + (face == 1) - (face == 3), s.x + (face == 0) - (face == 2), face, &s};
}

int print(const Step *s) {
    if (!s) return 0;
    int count = print(s->before) + 1;
    std::printf(count % 10 == 1 ? "  (%d,%d)" : " (%d,%d)", s->y, s->x);
    if (count % 10 == 0) std::putchar('\n');
    return count;
}

const Step *find(const Step &gate, int goalY, int goalX) {
    static Step steps[1000];
    Step *end = steps;
    *end++ = take(gate, gate.face);
    for (Step *s = steps; s != end; s++) {
        if (s->y == goalY && s->x == goalX) return s;
        int &turns = mask[s->y][s->x][s->face];
        if (turns & 1 << ('F' - 'A')) *end++ = take(*s, s->face);
        if (turns & 1 << ('L' - 'A')) *end++ = take(*s, (s->face + 3) & 3);
        if (turns & 1 << ('R' - 'A')) *end++ = take(*s, (s->face + 1) & 3);
        turns = 0;
    }
    return nullptr;
}

int main() {
    char label[21], text[6], face;
    Step gate{};
    int goalY, goalX;
    while (std::scanf("%20s%d%d %c%d%d", label, &gate.y, &gate.x, &face, &goalY, &goalX) == 6) {
        gate.face = faceOf(face);
        std::memset(mask, 0, sizeof mask);
        for (int y, x; std::scanf("%d", &y) == 1 && y && std::scanf("%d", &x) == 1;)
            while (std::scanf("%5s", text) == 1 && text[1])
                for (char *p = text + 1; *p; p++) mask[y][x][faceOf(text[0])] |= 1 << (*p - 'A');
        std::puts(label);
        if (print(find(gate, goalY, goalX)) == 0) std::printf("  No Solution Possible");
        std::putchar('\n');
    }
}
