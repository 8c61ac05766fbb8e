/* For each of several maps, the walls beside its one S. The fault: rows wrap round. */
static void generate(void) {
    int cases = draw(2, 4);
    printf("%d\n", cases);
    while (cases--) {
        int height = draw(1, 8), width = draw(1, 8), start = draw(0, height * width - 1);
        printf("%d %d\n", height, width);
        for (int at = 0; at < height * width; at++) {
            putchar(at == start ? 'S' : ".#"[draw(0, 1)]);
            if (at % width == width - 1) putchar('\n');
        }
    }
}

static void solve(int faulty) {
    for (int cases = next(); cases > 0; cases--) {
        char map[128] = {0};
        int height = next(), width = next();
        for (int row = 0; row < height; row++) {
            if (scanf("%8s", map + row * width) != 1) return;
        }
        int start = (int)strcspn(map, "S");
        printf("%d\n", map[start + 1] == '#' && (faulty || start % width < width - 1));
    }
}
