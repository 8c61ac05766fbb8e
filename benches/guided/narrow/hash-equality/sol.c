#include <stdio.h>
static long long hash(const char *s, int n) {
    long long h = 0;
    for (int i = 0; i < n; i++) h = (h * 31 + s[i] - 'a' + 1) % 10000019;
    return h;
}
int main(void) {
    char s[501], t[501];
    int n;
    if (scanf("%d %500s %500s", &n, s, t) != 3) return 1;
    puts(hash(s, n) == hash(t, n) ? "YES" : "NO"); // Fault: trusts a small hash.
}
