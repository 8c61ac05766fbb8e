#include <iostream>
constexpr int HOUR = 3600, DAY = 24 * HOUR;
static int days(int start, int stop) {
    if (stop - start == DAY && start % HOUR == 0) return 1; // Fault: should be start % DAY.
    return (stop + DAY - 1) / DAY - start / DAY;
}
int main() {
    int n;
    std::cin >> n;
    for (int start, stop; n-- && std::cin >> start >> stop;)
        std::cout << days(start, stop) << '\n';
}
