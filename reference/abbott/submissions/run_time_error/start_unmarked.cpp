// MLE: the first state is never marked as visited, so the parent links can form a cycle
#include <cstdio>
#include <cstring>
#include <vector>

struct Node {
    long r, c, dir;
};

const char *dirs = "NESW", *turns = "LFR";
const int rowStep[] = {-1, 0, 1, 0}, colStep[] = {0, 1, 0, -1};
bool hasTurn[10][10][4][3], visited[10][10][4];
Node parent[10][10][4];

Node forward(Node u, long dir) { return {u.r + rowStep[dir], u.c + colStep[dir], dir}; }

void printAnswer(Node u, Node entrance) {
    std::vector<Node> nodes;
    for (; u.r != 0; u = parent[u.r][u.c][u.dir]) nodes.push_back(u);
    nodes.push_back(entrance);
    int column = 0;
    for (int i = nodes.size() - 1; i >= 0; i--) {
        if (column == 0) std::printf(" ");
        std::printf(" (%ld,%ld)", nodes[i].r, nodes[i].c);
        column = (column + 1) % 10;
        if (column == 0 || i == 0) std::printf("\n");
    }
}

void solve(Node entrance, Node goal) {
    std::memset(visited, 0, sizeof visited);
    std::memset(parent, 0, sizeof parent);
    std::vector<Node> todo{forward(entrance, entrance.dir)};
    for (unsigned k = 0; k < todo.size(); k++) {
        Node u = todo[k];
        if (u.r == goal.r && u.c == goal.c) return printAnswer(u, entrance);
        for (int t = 0; t < 3; t++) {
            Node v = forward(u, (u.dir + t + 3) % 4);
            if (hasTurn[u.r][u.c][u.dir][t] && !visited[v.r][v.c][v.dir]) {
                visited[v.r][v.c][v.dir] = true;
                parent[v.r][v.c][v.dir] = u;
                todo.push_back(v);
            }
        }
    }
    std::printf("  No Solution Possible\n");
}

int main() {
    char s[64], letter;
    Node from{}, to{};
    while (std::scanf("%63s%ld%ld %c%ld%ld", s, &from.r, &from.c, &letter, &to.r, &to.c) == 6) {
        std::printf("%s\n", s);
        from.dir = std::strchr(dirs, letter) - dirs;
        std::memset(hasTurn, 0, sizeof hasTurn);
        for (int r, c; std::scanf("%d", &r) == 1 && r != 0 && std::scanf("%d", &c) == 1;)
            while (std::scanf("%63s", s) == 1 && s[0] != '*')
                for (int i = 1; s[i]; i++)
                    hasTurn[r][c][std::strchr(dirs, s[0]) - dirs][std::strchr(turns, s[i]) - turns] = true;
        solve(from, to);
    }
}
