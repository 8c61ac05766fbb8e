#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    const int block = 1024;
    int n, q;
    scanf("%d %d", &n, &q);
    std::vector<int> value(n), pending(n / block + 1);
    while (q--) {
        int l, r, x;
        scanf("%d %d %d", &l, &r, &x);
        l--;
        if (l % block == 0 && r - l == block) {
            // Fault: an update of exactly one block replaces what is pending there instead of adding to it.
            pending[l / block] = x;
            continue;
        }
        while (l < r && l % block != 0) value[l++] += x;
        while (l < r && r % block != 0) value[--r] += x;
        for (; l < r; l += block) pending[l / block] += x;
    }
    int best = 0;
    for (int i = 0; i < n; i++) best = std::max(best, value[i] + pending[i / block]);
    printf("%d\n", best);
}
