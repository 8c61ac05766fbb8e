#include <cstdio>
#include <unordered_map>

int main() {
    int n;
    scanf("%d", &n);
    // Slow: integers hash to themselves, so multiples of the bucket count all share one bucket.
    std::unordered_map<long long, int> copies;
    long long pairs = 0;
    while (n--) {
        long long a;
        scanf("%lld", &a);
        pairs += copies[a]++;
    }
    printf("%lld\n", pairs);
}
