#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<std::pair<long long, long long>> points(n);
    for (auto &[x, y] : points) scanf("%lld %lld", &x, &y);
    std::sort(points.begin(), points.end());
    long long best = 1LL << 62;
    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++) {
            long long dx = points[j].first - points[i].first;
            long long dy = points[j].second - points[i].second;
            // Slow: this exit never fires for distinct points on one vertical line.
            if (dx * dx >= best) break;
            best = std::min(best, dx * dx + dy * dy);
        }
    }
    printf("%lld\n", best);
}
