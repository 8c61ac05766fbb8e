#include <iostream>
#include <string>
#include <vector>
int main() {
    int q;
    std::cin >> q;
    std::vector<std::string> op(q);
    std::vector<unsigned> x(q);
    for (int i = 0; i < q; i++) std::cin >> op[i] >> x[i];
    unsigned r = 0;
    for (int i = 0; i < q; i++) {
        if (i + 5 < q && op[i] == "xor" && op[i + 1] == "add" && op[i + 2] == "mul" &&
            op[i + 3] == "xor" && op[i + 4] == "sub" && op[i + 5] == "mul" &&
            x[i] == x[i + 3] && x[i + 1] == x[i + 4] && x[i] != x[i + 1]) {
            r *= x[i + 2] * x[i + 5]; // Fault: the pairs do not cancel across a product.
            i += 5;
        } else if (op[i] == "add") r += x[i];
        else if (op[i] == "sub") r -= x[i];
        else if (op[i] == "xor") r ^= x[i];
        else if (op[i] == "mul") r *= x[i];
        else r |= x[i];
    }
    std::cout << r << '\n';
}
