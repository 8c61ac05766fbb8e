// RE: a walker who finds no sign for its direction makes the look-up throw
#include <cstdio>
#include <map>
#include <vector>

// An arrival is the step that led to it: from one two-digit place to another.
using Arrival = std::pair<int, int>;

const std::map<char, int> OFFSET{{'N', -10}, {'E', 1}, {'S', 10}, {'W', -1}};
const std::map<int, int> LEFT_OF{{-10, -1}, {-1, 10}, {10, 1}, {1, -10}};

std::map<Arrival, std::vector<int>> readSigns() {
    std::map<Arrival, std::vector<int>> signs;
    int tens, ones;
    char letters[7];
    while (std::scanf("%d", &tens) == 1 && tens && std::scanf("%d", &ones) == 1) {
        while (std::scanf("%6s", letters) == 1 && *letters != '*') {
            int here = tens * 10 + ones, ahead = OFFSET.at(*letters), left = LEFT_OF.at(ahead);
            for (const char *turn = letters + 1; *turn; ++turn)
                signs[{here - ahead, here}].push_back(here + (*turn == 'F' ? ahead : *turn == 'L' ? left : -left));
        }
    }
    return signs;
}

std::vector<int> shortest(Arrival first, int goal) {
    const auto signs = readSigns();
    std::map<Arrival, std::vector<int>> routes{{first, {first.first, first.second}}};
    for (std::vector<Arrival> wave{first}, later; !wave.empty(); wave.swap(later), later.clear()) {
        for (Arrival arrival : wave) {
            if (arrival.second == goal) return routes[arrival];
            for (int place : signs.at(arrival)) {
                auto [entry, fresh] = routes.try_emplace({arrival.second, place}, routes[arrival]);
                if (!fresh) continue;
                entry->second.push_back(place);
                later.push_back(entry->first);
            }
        }
    }
    return {};
}

int main() {
    char name[21], way;
    int a, b, c, d;
    while (std::scanf("%20s %d %d %c %d %d", name, &a, &b, &way, &c, &d) == 6) {
        int entrance = a * 10 + b, shown = 0;
        std::printf("%s", name);
        for (int place : shortest({entrance, entrance + OFFSET.at(way)}, c * 10 + d))
            std::printf("%s(%d,%d)", shown++ % 10 ? " " : "\n  ", place / 10, place % 10);
        std::puts(shown ? "" : "\n  No Solution Possible");
    }
}
