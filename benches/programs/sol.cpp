// The largest sum of a subarray, in one pass.
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int n, best = INT_MIN, ending_here = 0;
    std::cin >> n;
    for (int number; n-- && std::cin >> number;) {
        ending_here = std::max(ending_here, 0) + number;
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
