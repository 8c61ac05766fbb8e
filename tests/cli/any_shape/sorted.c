/* The longest run of equal values in a sorted array of at least two. The fault: it stops at four. */
static void generate(void) {
    int n = draw(2, 60), value = draw(1, 50);
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", value += draw(0, 3), i + 1 < n ? ' ' : '\n');
}

static void solve(int faulty) {
    int best = 0, run = 0, last = 0;
    for (int n = next(); n > 0; n--) {
        int value = next();
        run = value == last ? run + 1 : 1;
        last = value;
        if (run > best && !(faulty && run > 4)) best = run;
    }
    printf("%d\n", best);
}
