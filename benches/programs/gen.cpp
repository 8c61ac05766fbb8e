// A test of the maximum-subarray problem: up to 20 small numbers.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char **argv) {
    std::mt19937_64 random(std::strtoull(argv[1], nullptr, 10));
    int n = 1 + random() % 20;
    std::cout << n << '\n';
    for (int i = 0; i < n; i++) std::cout << int(random() % 201) - 100 << (i + 1 < n ? ' ' : '\n');
}
