// AC: breadth-first search that breaks ties in the order forward, left, right
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const std::string HEADINGS = "NESW", TURNS = "FLR";
const int DR[] = {-1, 0, 1, 0}, DC[] = {0, 1, 0, -1}, ROTATION[] = {0, 3, 1};

struct State {
    int row = 0, col = 0, heading = 0;
    State step(int to) const { return {row + DR[to], col + DC[to], to}; }
};

struct Maze {
    State entrance, goal;
    bool allowed[11][11][4][3] = {};
};

Maze readMaze() {
    Maze maze;
    char heading;
    std::cin >> maze.entrance.row >> maze.entrance.col >> heading >> maze.goal.row >> maze.goal.col;
    maze.entrance.heading = HEADINGS.find(heading);
    for (int row, col; std::cin >> row && row != 0 && std::cin >> col;)
        for (std::string sign; std::cin >> sign && sign != "*";)
            for (char turn : sign.substr(1)) maze.allowed[row][col][HEADINGS.find(sign[0])][TURNS.find(turn)] = true;
    return maze;
}

// The route from the goal back to the entrance, or nothing.
std::vector<State> search(const Maze &maze) {
    State parent[11][11][4];
    auto parentOf = [&](State s) -> State & { return parent[s.row][s.col][s.heading]; };
    const State first = maze.entrance.step(maze.entrance.heading);
    parentOf(first) = maze.entrance;
    std::queue<State> queue({first});
    for (; !queue.empty(); queue.pop()) {
        State at = queue.front();
        if (at.row == maze.goal.row && at.col == maze.goal.col) {
            std::vector<State> route{at};
            while (&parentOf(route.back()) != &parentOf(first)) route.push_back(parentOf(route.back()));
            route.push_back(maze.entrance);
            return route;
        }
        for (int turn = 0; turn < 3; turn++) {
            if (!maze.allowed[at.row][at.col][at.heading][turn]) continue;
            State next = at.step((at.heading + ROTATION[turn]) % 4);
            if (parentOf(next).row != 0) continue;
            parentOf(next) = at;
            queue.push(next);
        }
    }
    return {};
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (std::string name; std::cin >> name && name != "END";) {
        std::vector<State> route = search(readMaze());
        std::cout << name;
        if (route.empty()) std::cout << "\n  No Solution Possible";
        for (int printed = 0; !route.empty(); printed++, route.pop_back())
            std::cout << (printed % 10 ? " (" : "\n  (") << route.back().row << ',' << route.back().col << ')';
        std::cout << '\n';
    }
}
