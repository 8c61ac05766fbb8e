// AC: keeps the body in a deque and searches it after every move
#include <algorithm>
#include <deque>
#include <iostream>
#include <string>

using Square = std::pair<int, int>;

std::string play(const std::string &moves) {
    std::deque<Square> body;
    for (int col = 11; col <= 30; col++) body.push_front({25, col});
    int played = 0;
    for (char move : moves) {
        auto [row, col] = body.front();
        row += (move == 'S') - (move == 'N');
        col += (move == 'E') - (move == 'W');
        played++;
        if (row < 1 || row > 50 || col < 1 || col > 50)
            return "ran off the board on move " + std::to_string(played);
        body.pop_back();
        if (std::find(body.begin(), body.end(), Square{row, col}) != body.end())
            return "ran into itself on move " + std::to_string(played);
        body.push_front({row, col});
    }
    return "successfully made all " + std::to_string(played) + " moves";
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::string moves;
    while (std::cin >> n && n != 0 && std::cin >> moves) std::cout << "The worm " << play(moves) << ".\n";
}
