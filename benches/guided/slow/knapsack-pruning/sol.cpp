#include <algorithm>
#include <cstdio>
#include <vector>

struct Item {
    long long weight, value;
};

std::vector<Item> items;
long long best = 0;

long long bound(size_t i, long long room) {
    long long total = 0;
    for (; i < items.size() && items[i].weight <= room; i++) {
        room -= items[i].weight;
        total += items[i].value;
    }
    return i == items.size() ? total : total + items[i].value * room / items[i].weight;
}

void search(size_t i, long long room, long long value) {
    best = std::max(best, value);
    // Slow: when items are equally dense and cannot fill the bag exactly, this bound prunes almost nothing.
    if (i == items.size() || value + bound(i, room) <= best) return;
    if (items[i].weight <= room) search(i + 1, room - items[i].weight, value + items[i].value);
    search(i + 1, room, value);
}

int main() {
    int n, capacity;
    scanf("%d %d", &n, &capacity);
    items.resize(n);
    for (Item &item : items) scanf("%lld %lld", &item.weight, &item.value);
    std::sort(items.begin(), items.end(),
              [](const Item &a, const Item &b) { return a.value * b.weight > b.value * a.weight; });
    search(0, capacity, 0);
    printf("%lld\n", best);
}
