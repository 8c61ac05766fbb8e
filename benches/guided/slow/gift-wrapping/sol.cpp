// Slow when many points are corners of the hull: each corner costs a pass over all points.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <utility>
#include <vector>
int main() {
    std::ios::sync_with_stdio(false);
    int n, corners = 0;
    std::cin >> n;
    std::vector<std::pair<long long, long long>> points(n);
    for (auto &[x, y] : points) std::cin >> x >> y;
    auto start = *std::min_element(points.begin(), points.end()), at = start;
    do {
        long long bx = 0, by = 0;
        for (auto [x, y] : points) {
            long long dx = x - at.first, dy = y - at.second, cross = bx * dy - by * dx;
            if (cross > 0) continue;
            if (cross < 0 || std::abs(dx) + std::abs(dy) > std::abs(bx) + std::abs(by))
                bx = dx, by = dy;
        }
        at = {at.first + bx, at.second + by};
        corners++;
    } while (at != start);
    std::cout << corners << '\n';
}
