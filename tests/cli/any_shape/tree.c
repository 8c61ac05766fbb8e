/* The most edges at one vertex of a tree. The fault: a vertex has room for five. */
static void generate(void) {
    int n = draw(2, 40);
    printf("%d\n", n);
    for (int child = 2; child <= n; child++) printf("%d %d\n", draw(1, child - 1), child);
}

static void solve(int faulty) {
    int degree[64] = {0}, best = 0;
    for (int ends = 2 * next() - 2; ends > 0; ends--) {
        int reached = ++degree[next() % 64];
        if (reached > best && !(faulty && reached > 5)) best = reached;
    }
    printf("%d\n", best);
}
