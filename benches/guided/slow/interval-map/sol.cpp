// Slow on many wide sum queries with no wide assignment to merge the intervals.
#include <iostream>
#include <iterator>
#include <map>
int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q;
    std::cin >> n >> q;
    std::map<int, long long> runs;
    for (int i = 1; i <= n; i++) std::cin >> runs[i];
    auto split = [&](int at) {
        return runs.emplace(at, std::prev(runs.upper_bound(at))->second).first;
    };
    for (int op, l, r; q-- && std::cin >> op >> l >> r;) {
        auto last = split(r + 1), it = split(l);
        if (op == 1) {
            std::cin >> it->second;
            runs.erase(std::next(it), last);
        } else {
            long long sum = 0;
            for (; it != last; ++it) sum += it->second * (std::next(it)->first - it->first);
            std::cout << sum << '\n';
        }
    }
}
