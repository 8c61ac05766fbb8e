#include <cstdio>
#include <map>

int main() {
    std::map<int, int> amount;
    int q, cached_left = 0, cached_right = 0, cached_total = 0;
    scanf("%d", &q);
    while (q--) {
        char op[4];
        int a, b;
        scanf("%3s %d %d", op, &a, &b);
        if (op[0] == 'a') {
            amount[a] += b;
            // Fault: an update at the right end of the cached range does not reach the cached total.
            if (cached_left <= a && a < cached_right) cached_total += b;
        } else if (a == cached_left && b == cached_right) {
            printf("%d\n", cached_total);
        } else {
            int total = 0;
            for (auto it = amount.lower_bound(a); it != amount.end() && it->first <= b; ++it)
                total += it->second;
            if (b - a >= 500) {
                cached_left = a;
                cached_right = b;
                cached_total = total;
            }
            printf("%d\n", total);
        }
    }
}
