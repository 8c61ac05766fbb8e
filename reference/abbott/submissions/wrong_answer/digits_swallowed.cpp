// WA: a column is read after the closing 0, which swallows the leading digits of the next name
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Walker {
    int row, col, dir;
    vector<int> trail;
};

string rules[10][10][4];
const string DIRS = "NWSE";

void advance(Walker &w) {
    w.trail.push_back(w.row * 10 + w.col);
    (w.dir % 2 ? w.col : w.row) += w.dir < 2 ? -1 : 1;
}

vector<int> solve(Walker start, int goal) {
    advance(start);
    vector<Walker> walkers{start};
    for (size_t i = 0; i < walkers.size(); i++) {
        Walker w = walkers[i];
        if (w.row * 10 + w.col == goal) {
            w.trail.push_back(goal);
            return w.trail;
        }
        string turns;
        turns.swap(rules[w.row][w.col][w.dir]);  // A sign is of use only once.
        for (char turn : turns) {
            walkers.push_back(w);
            walkers.back().dir = (w.dir + string("FL R").find(turn)) % 4;
            advance(walkers.back());
        }
    }
    return {};
}

int main() {
    string name, word;
    int row, col, goalRow, goalCol;
    char dir;
    while (cin >> name >> row >> col >> dir >> goalRow >> goalCol) {
        for (auto &line : rules)
            for (auto &cell : line)
                for (string &rule : cell) rule.clear();
        for (int r, c; cin >> r >> c && r != 0;)
            while (cin >> word && word != "*") rules[r][c][DIRS.find(word[0])] = word.substr(1);
        cin.clear();
        vector<int> trail = solve({row, col, int(DIRS.find(dir)), {}}, goalRow * 10 + goalCol);
        cout << name << (trail.empty() ? "\n  No Solution Possible" : "");
        for (size_t i = 0; i < trail.size(); i++)
            cout << (i % 10 == 0 ? "\n  " : " ") << "(" << trail[i] / 10 << "," << trail[i] % 10 << ")";
        cout << endl;
    }
}
