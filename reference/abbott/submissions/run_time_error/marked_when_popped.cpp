// MLE: states are marked when they leave the queue, so equally short routes multiply in it
#include <cstdio>
#include <cstring>

struct Item {
    int x, y, facing, length;
    Item *source, *link;
};

char choices[10][10][4][4];
bool closed[10][10][4];

int facingOf(char c) {
    switch (c) {
    case 'N': return 0;
    case 'E': return 1;
    case 'S': return 2;
    default: return 3;
    }
}

Item *extend(Item *item, int facing) {
    static const int dx[] = {-1, 0, 1, 0}, dy[] = {0, 1, 0, -1};
    return new Item{item->x + dx[facing], item->y + dy[facing], facing, item->length + 1, item, nullptr};
}

Item *search(Item *origin, int endX, int endY) {
    std::memset(closed, false, sizeof closed);
    Item *front = extend(origin, origin->facing);
    for (Item *rear = front; front && (front->x != endX || front->y != endY); front = front->link) {
        closed[front->x][front->y][front->facing] = true;
        for (char *c = choices[front->x][front->y][front->facing]; *c; c++) {
            Item *item = extend(front, (front->facing + (*c == 'R' ? 1 : *c == 'L' ? 3 : 0)) % 4);
            if (closed[item->x][item->y][item->facing]) continue;
            rear->link = item;
            rear = item;
        }
    }
    return front;
}

void describe(const Item *item) {
    if (item->source) describe(item->source);
    std::printf(item->length % 10 ? " (%d,%d)" : "\n  (%d,%d)", item->x, item->y);
}

int main() {
    char title[32], word[5];
    Item origin{};
    int endX, endY, x, y;
    while (std::scanf("%31s%d%d%4s%d%d", title, &origin.x, &origin.y, word, &endX, &endY) == 6) {
        origin.facing = facingOf(word[0]);
        std::memset(choices, 0, sizeof choices);
        while (std::scanf("%d", &x) == 1 && x && std::scanf("%d", &y) == 1)
            while (std::scanf("%4s", word) == 1 && word[0] != '*') std::strcpy(choices[x][y][facingOf(word[0])], word + 1);
        std::printf("%s", title);
        if (Item *end = search(&origin, endX, endY)) describe(end);
        else std::printf("\n  No Solution Possible");
        std::printf("\n");
    }
}
