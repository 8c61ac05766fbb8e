#include <cstdint>
#include <iostream>
#include <string>

bool balanced(const std::string &s) {
    uint32_t kinds = 0;
    int depth = 0;
    for (char c : s) {
        if (c == '(' || c == '{') {
            // Fault: beyond depth 32 the outermost bracket is shifted out, and comes back as a round one.
            kinds = kinds << 1 | (c == '{');
            depth++;
        } else {
            if (depth == 0 || (kinds & 1) != (c == '}')) return false;
            kinds >>= 1;
            depth--;
        }
    }
    return depth == 0;
}

int main() {
    std::string s;
    std::cin >> s;
    std::cout << (balanced(s) ? "YES" : "NO") << "\n";
}
