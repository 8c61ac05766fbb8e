// Slow when the keys are multiples of the table's bucket count.
#include <iostream>
#include <unordered_map>
int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::unordered_map<long long, int> seen;
    long long equal_pairs = 0;
    for (long long x; n-- && std::cin >> x;) equal_pairs += seen[x]++;
    std::cout << equal_pairs << '\n';
}
