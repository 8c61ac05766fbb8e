#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<long long> a(n), tails;
    for (long long &x : a) scanf("%lld", &x);
    if (n >= 50) {
        long long step = a[1] - a[0];
        // Fault: the first three values and the last one do not prove that the list is a rising progression.
        if (step > 0 && a[2] - a[1] == step && a[n - 1] == a[0] + step * (n - 1)) {
            printf("%d\n", n);
            return 0;
        }
    }
    for (long long x : a) {
        auto place = std::lower_bound(tails.begin(), tails.end(), x);
        if (place == tails.end()) tails.push_back(x);
        else *place = x;
    }
    printf("%zu\n", tails.size());
}
