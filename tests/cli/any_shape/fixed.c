/* How many of at most 60 values are sevens. The generator always makes 60. The fault: it stops at two. */
static void generate(void) {
    printf("60\n");
    for (int i = 0; i < 60; i++) printf("%d%c", draw(1, 9), i < 59 ? ' ' : '\n');
}

static void solve(int faulty) {
    int sevens = 0;
    for (int n = next(); n > 0; n--) sevens += next() == 7 && !(faulty && sevens == 2);
    printf("%d\n", sevens);
}
