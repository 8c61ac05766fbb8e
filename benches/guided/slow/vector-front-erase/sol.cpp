#include <cstdio>
#include <vector>

struct Item {
    long long value;
    int place;
};

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::vector<Item> window;
    long long total = 0;
    for (int i = 0; i < n; i++) {
        long long a;
        scanf("%lld", &a);
        while (!window.empty() && window.back().value <= a) window.pop_back();
        window.push_back({a, i});
        // Slow: erasing the front moves every other item, and falling values keep k of them in the window.
        if (window.front().place <= i - k) window.erase(window.begin());
        if (i >= k - 1) total += window.front().value;
    }
    printf("%lld\n", total);
}
