#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    std::vector<long long> a(n);
    for (long long &x : a) scanf("%lld", &x);
    auto top = std::max_element(a.begin(), a.end());
    while (q--) {
        int p, x;
        scanf("%d %d", &p, &x);
        auto place = a.begin() + (p - 1);
        bool lowered = place == top && x < *top;
        *place = x;
        // Slow: the whole list is scanned whenever the maximum is lowered, which can be at every update.
        if (lowered) top = std::max_element(a.begin(), a.end());
        else if (x > *top) top = place;
        printf("%lld\n", *top);
    }
}
