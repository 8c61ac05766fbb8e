// Whether b is a rearrangement of a.
#include <algorithm>
#include <iostream>
#include <vector>
int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n), b(n);
    for (int &x : a) std::cin >> x;
    for (int &x : b) std::cin >> x;
    std::cout << (std::is_permutation(a.begin(), a.end(), b.begin()) ? "YES\n" : "NO\n");
}
