#include <iostream>
#include <string>

int main() {
    std::string a, b;
    std::cin >> a >> b;
    b.insert(0, a.size() - b.size(), '0');
    int borrow = 0;
    for (int i = a.size() - 1; i >= 0; i--) {
        int digit = a[i] - b[i] - borrow;
        borrow = digit < 0;
        a[i] = '0' + digit + 10 * borrow;
    }
    while (a.size() > 1 && a[0] == '0') a.erase(0, 1);
    std::cout << a << "\n";
}
