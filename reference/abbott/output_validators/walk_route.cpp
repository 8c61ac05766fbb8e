// Accepts any shortest route, laid out as the statement asks. Carriage returns around a line, blanks
// after it and empty lines at the end are ignored.
// The answer file says only how long a route must be.
//
// Usage: walk_route INPUT ANSWER FEEDBACK_DIR < OUTPUT
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

namespace {

enum Status { BROKEN = 1, ACCEPTED = 42, REJECTED = 43 };

const std::string HEADINGS = "NESW";  // Clockwise, so that a right turn adds one.
const std::string TURNS = "LFR";
const std::string NO_ROUTE = "  No Solution Possible";
constexpr size_t PER_LINE = 10;

struct Place {
    int row = 0, column = 0;

    bool operator==(Place other) const { return row == other.row && column == other.column; }
    bool inside() const { return 1 <= row && row <= 9 && 1 <= column && column <= 9; }
    std::string text() const { return "(" + std::to_string(row) + "," + std::to_string(column) + ")"; }
    Place towards(int heading) const {
        return {row + (heading == 2) - (heading == 0), column + (heading == 1) - (heading == 3)};
    }
};

// Empty where there is no solution.
using Route = std::vector<Place>;

struct Maze {
    std::string name;
    Place entrance, goal;
    int first_heading = 0;
    bool allows[10][10][4][4] = {};  // Row, column, heading on arrival, heading on leaving.
};

struct Objection {
    Status status;
    std::string reason;
};

int letter_in(const std::string &letters, char letter) {
    size_t index = letters.find(letter);
    if (index == std::string::npos) throw Objection{BROKEN, "the input has an unknown letter"};
    return static_cast<int>(index);
}

std::optional<Maze> read_maze(std::istream &input) {
    Maze maze;
    if (!(input >> maze.name) || maze.name == "END") return std::nullopt;
    char heading = 0;
    input >> maze.entrance.row >> maze.entrance.column >> heading >> maze.goal.row >> maze.goal.column;
    maze.first_heading = letter_in(HEADINGS, heading);
    for (Place at; input >> at.row && at.row != 0 && input >> at.column;) {
        if (!at.inside()) throw Objection{BROKEN, "the input has a sign outside the grid"};
        for (std::string sign; input >> sign && sign != "*";) {
            int arrival = letter_in(HEADINGS, sign[0]);
            for (char turn : sign.substr(1))
                maze.allows[at.row][at.column][arrival][(arrival + letter_in(TURNS, turn) + 3) % 4] = true;
        }
    }
    if (!input) throw Objection{BROKEN, "the input breaks off in maze " + maze.name};
    return maze;
}

// The answer or the output. Whatever is wrong with it ends the run with the status given.
class Solutions {
  public:
    Solutions(std::istream &stream, std::string title, Status blame)
        : stream(stream), title(std::move(title)), blame(blame) {
        advance();
    }

    // Reads a maze's name and route, and makes sure that the route can be walked.
    Route read(const Maze &maze) {
        require(line == maze.name, "expected the name " + maze.name);
        advance();
        if (line == NO_ROUTE) {
            advance();
            return {};
        }
        Route route;
        do {
            require(route.size() % PER_LINE == 0, "the line before has fewer than ten intersections");
            read_places(route);
            advance();
        } while (!line.empty() && line[0] == ' ');
        if (auto flaw = flaw_in(route, maze)) throw Objection{blame, title + ", maze " + maze.name + ": " + *flaw};
        return route;
    }

    void finish() {
        while (line.empty() && stream) advance();
        require(line.empty(), "text follows the last maze");
    }

  private:
    std::istream &stream;
    std::string title;
    Status blame;
    std::string line;  // Empty past the end.
    long number = 0;

    void advance() {
        if (!std::getline(stream, line)) line.clear();
        line.erase(0, line.find_first_not_of('\r'));
        line.erase(line.find_last_not_of(" \t\r\v\f") + 1);
        number++;
    }

    void require(bool holds, const std::string &rule) const {
        if (!holds) throw Objection{blame, title + ", line " + std::to_string(number) + ": " + rule};
    }

    // Picks the digits from where they belong, then holds the line to how those places are written.
    void read_places(Route &route) const {
        constexpr size_t WIDTH = sizeof " (r,c)" - 1;
        std::string proper = " ";
        for (size_t i = 0; i < PER_LINE && proper.size() + WIDTH <= line.size(); i++) {
            Place place{line[proper.size() + 2] - '0', line[proper.size() + 4] - '0'};
            if (!place.inside()) break;
            route.push_back(place);
            proper += " " + place.text();
        }
        require(line == proper, "expected two spaces, then one to ten intersections such as (1,2) or the phrase");
    }

    static std::optional<std::string> flaw_in(const Route &route, const Maze &maze) {
        if (!(route.front() == maze.entrance)) return "the route does not start at the entrance";
        int heading = maze.first_heading;
        if (route.size() < 2 || !(route[1] == route[0].towards(heading)))
            return "the route does not take the given first step";
        for (size_t step = 2; step < route.size(); step++) {
            Place from = route[step - 1];
            int leaving = 0;
            while (leaving < 4 && !(from.towards(leaving) == route[step])) leaving++;
            if (leaving == 4 || !maze.allows[from.row][from.column][heading][leaving])
                return "no sign allows step " + std::to_string(step) + ", " + from.text() + " to " + route[step].text();
            heading = leaving;
        }
        if (!(route.back() == maze.goal)) return "the route does not end at the goal";
        return std::nullopt;
    }
};

void compare(const Maze &maze, const Route &best, const Route &given) {
    if (given.size() == best.size()) return;
    std::string where = "maze " + maze.name + ": ";
    if (given.empty()) throw Objection{REJECTED, where + "a route exists"};
    if (best.empty() || given.size() < best.size()) throw Objection{BROKEN, where + "the output beats the answer"};
    throw Objection{REJECTED, where + "the route has " + std::to_string(given.size()) + " intersections, but " +
                                  std::to_string(best.size()) + " are enough"};
}

void judge(const char *input_path, const char *answer_path) {
    std::ifstream input(input_path), answer_file(answer_path);
    if (!input || !answer_file) throw Objection{BROKEN, "cannot open the input or the answer"};
    Solutions answer(answer_file, "answer", BROKEN), output(std::cin, "output", REJECTED);
    while (auto maze = read_maze(input)) {
        Route best = answer.read(*maze);
        compare(*maze, best, output.read(*maze));
    }
    answer.finish();
    output.finish();
}

}  // namespace

int main(int argc, char **argv) {
    if (argc < 4) {
        std::cerr << "usage: walk_route INPUT ANSWER FEEDBACK_DIR < OUTPUT\n";
        return BROKEN;
    }
    std::ios::sync_with_stdio(false);
    try {
        judge(argv[1], argv[2]);
        return ACCEPTED;
    } catch (const Objection &objection) {
        std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << objection.reason << '\n';
        if (objection.status == BROKEN) std::cerr << objection.reason << '\n';
        return objection.status;
    }
}
