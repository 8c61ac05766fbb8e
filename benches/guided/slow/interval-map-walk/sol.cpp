#include <cstdio>
#include <iterator>
#include <map>

std::map<int, int> pieces;

std::map<int, int>::iterator split(int at) {
    auto holder = std::prev(pieces.upper_bound(at));
    return pieces.insert({at, holder->second}).first;
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    pieces[1] = 0;
    while (q--) {
        char op[4];
        int l, r;
        scanf("%3s %d %d", op, &l, &r);
        auto first = split(l), last = split(r + 1);
        if (op[1] == 'e') {
            scanf("%d", &first->second);
            pieces.erase(std::next(first), last);
            continue;
        }
        long long total = 0;
        // Slow: without wide assignments to merge them, the pieces pile up and every wide sum walks them all.
        for (auto it = first; it != last; ++it)
            total += 1LL * it->second * (std::next(it)->first - it->first);
        printf("%lld\n", total);
    }
}
