#include <iostream>
#include <string>

int main() {
    std::string s, rest;
    std::cin >> s;
    for (char c : s) {
        char top = rest.empty() ? ' ' : rest.back();
        if ((top == '(' && c == ')') || (top == '{' && c == '}')) rest.pop_back();
        else rest.push_back(c);
    }
    std::cout << (rest.empty() ? "YES" : "NO") << "\n";
}
