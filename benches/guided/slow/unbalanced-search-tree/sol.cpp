#include <cstdio>

struct Node {
    int key;
    Node *left, *right;
};

Node pool[200000];

int main() {
    int q, used = 0;
    scanf("%d", &q);
    Node *root = nullptr;
    while (q--) {
        char op[8];
        int x, above = -1;
        scanf("%7s %d", op, &x);
        Node **link = &root;
        // Slow: the tree is never balanced, so keys inserted in order make it a chain.
        while (*link && (*link)->key != x) {
            if (x < (*link)->key) above = (*link)->key;
            link = x < (*link)->key ? &(*link)->left : &(*link)->right;
        }
        if (op[0] == 'n') {
            printf("%d\n", *link ? x : above);
        } else if (!*link) {
            *link = &pool[used++];
            (*link)->key = x;
        }
    }
}
