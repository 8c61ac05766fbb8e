#include <cstdio>
#include <vector>

struct Edge {
    int from, to, cost;
};

int main() {
    // Fault: a real distance can equal this marker, and the vertex then counts as unreached.
    const long long unreached = 0x3f3f3f3f;
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<Edge> edges(m);
    for (Edge &e : edges) scanf("%d %d %d", &e.from, &e.to, &e.cost);
    std::vector<long long> dist(n + 1, unreached);
    dist[1] = 0;
    for (int round = 1; round < n; round++) {
        for (const Edge &e : edges) {
            if (dist[e.from] == unreached) continue;
            long long through = dist[e.from] + e.cost;
            if (dist[e.to] == unreached || through < dist[e.to]) dist[e.to] = through;
        }
    }
    printf("%lld\n", dist[n] == unreached ? -1 : dist[n]);
}
