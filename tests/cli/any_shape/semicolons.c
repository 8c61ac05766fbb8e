/* The sum of n values with semicolons between them. The fault: the sixth is left out. */
static void generate(void) {
    int n = draw(1, 20);
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d%c", draw(1, 999), i + 1 < n ? ';' : '\n');
}

static void solve(int faulty) {
    int sum = 0;
    for (int i = 0, n = next(); i < n; i++, getchar()) sum += next() * !(faulty && i == 5);
    printf("%d\n", sum);
}
