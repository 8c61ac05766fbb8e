// WA: the goal is looked for only after a turn, so it is missed at the end of the first step
#include <cstdio>
#include <vector>

std::vector<int> adjacent[400];

int encode(int row, int col, char heading) {
    return (heading == 'N' ? 0 : heading == 'E' ? 100 : heading == 'S' ? 200 : 300) + row * 10 + col;
}

int moved(int node, int quarterTurns) {
    const int shift[] = {-10, 1, 10, -1};
    int heading = (node / 100 + quarterTurns) % 4;
    return heading * 100 + node % 100 + shift[heading];
}

void readGraph() {
    for (auto &edges : adjacent) edges.clear();
    char buffer[16];
    for (int row, col; std::scanf("%d", &row) == 1 && row != 0 && std::scanf("%d", &col) == 1;) {
        while (std::scanf("%15s", buffer) == 1 && buffer[0] != '*') {
            int node = encode(row, col, buffer[0]);
            for (int i = 1; buffer[i] != '\0'; i++)
                adjacent[node].push_back(moved(node, buffer[i] == 'F' ? 0 : buffer[i] == 'R' ? 1 : 3));
        }
    }
}

std::vector<int> backwards(int entrance, int goal) {
    std::vector<int> order{moved(entrance, 0)}, parent(400, -1);
    parent[order[0]] = 0;
    for (unsigned i = 0; i < order.size(); i++) {
        for (int next : adjacent[order[i]]) {
            if (next % 100 == goal) {
                std::vector<int> path{next};
                for (int node = order[i]; node != 0; node = parent[node]) path.push_back(node);
                path.push_back(entrance);
                return path;
            }
            if (parent[next] == -1) parent[next] = order[i], order.push_back(next);
        }
    }
    return {};
}

int main() {
    char name[99], heading;
    for (int r, c, gr, gc; std::scanf("%98s %d %d %c %d %d", name, &r, &c, &heading, &gr, &gc) == 6;) {
        readGraph();
        std::vector<int> path = backwards(encode(r, c, heading), gr * 10 + gc);
        std::printf("%s%s", name, path.empty() ? "\n  No Solution Possible" : "");
        for (auto at = path.rbegin(); at != path.rend(); ++at)
            std::printf("%s (%d,%d)", (at - path.rbegin()) % 10 ? "" : "\n ", *at / 10 % 10, *at % 10);
        std::puts("");
    }
}
