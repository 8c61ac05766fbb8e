#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> h(n + 2);
    for (int i = 1; i <= n; i++) scanf("%d", &h[i]);
    long long best = 0;
    for (int i = 1; i <= n; i++) {
        if (h[i] == h[i - 1] || 1LL * h[i] * n <= best) continue;
        int left = i, right = i;
        // Slow: each bar scans for a lower one afresh, which is far away on a long slope.
        while (h[left - 1] >= h[i]) left--;
        while (h[right + 1] >= h[i]) right++;
        best = std::max(best, 1LL * h[i] * (right - left + 1));
    }
    printf("%lld\n", best);
}
