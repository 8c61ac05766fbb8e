// Slow when the median of the first, middle and last values is nearly the least of each range.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
static void quicksort(std::vector<int> &a, int lo, int hi) {
    while (lo < hi) {
        int x = a[lo], y = a[(lo + hi) / 2], z = a[hi], i = lo, j = hi;
        int pivot = std::max(std::min(x, y), std::min(std::max(x, y), z));
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) std::swap(a[i++], a[j--]);
        }
        if (j - lo < hi - i) quicksort(a, lo, j), lo = i;
        else quicksort(a, i, hi), hi = j;
    }
}
int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (int &x : a) std::cin >> x;
    quicksort(a, 0, n - 1);
    for (int i = 0; i < n; i++) std::cout << a[i] << (i + 1 < n ? ' ' : '\n');
}
