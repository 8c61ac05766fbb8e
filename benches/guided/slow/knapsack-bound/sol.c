// Slow when all items have the same value per weight and no subset fills the bag: nothing is pruned.
#include <stdio.h>
#include <stdlib.h>
typedef struct { long long weight, value; } Item;
static Item items[100];
static int n;
static long long best;
static int denser(const void *p, const void *q) {
    const Item *a = p, *b = q;
    long long d = b->value * a->weight - a->value * b->weight;
    return (d > 0) - (d < 0);
}
static void search(int i, long long room, long long value) {
    if (value > best) best = value;
    long long bound = value, left = room;
    int j = i;
    for (; j < n && items[j].weight <= left; j++) left -= items[j].weight, bound += items[j].value;
    if (j < n) bound += left * items[j].value / items[j].weight;
    if (bound <= best) return;
    if (items[i].weight <= room) search(i + 1, room - items[i].weight, value + items[i].value);
    search(i + 1, room, value);
}
int main(void) {
    long long capacity;
    if (scanf("%d %lld", &n, &capacity) != 2) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%lld %lld", &items[i].weight, &items[i].value) != 2) return 1;
    qsort(items, n, sizeof *items, denser);
    search(0, capacity, 0);
    printf("%lld\n", best);
}
