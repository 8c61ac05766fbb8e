// The largest sum of a subarray, by trying every one.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> numbers(n);
    for (int &number : numbers) std::cin >> number;
    int best = numbers[0];
    for (int from = 0; from < n; from++)
        for (int to = from, sum = 0; to < n; to++) best = std::max(best, sum += numbers[to]);
    std::cout << best << '\n';
}
