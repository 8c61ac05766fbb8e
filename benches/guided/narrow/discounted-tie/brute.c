#include <stdio.h>

int main(void) {
    int n, shop = 0;
    long long k, best = 0;
    scanf("%d %lld", &n, &k);
    for (int i = 1; i <= n; i++) {
        long long price, delivery;
        scanf("%lld %lld", &price, &delivery);
        long long goods = price * k;
        long long cost = goods - (goods >= 100000 ? goods / 10 : 0) + delivery;
        if (shop == 0 || cost < best) shop = i, best = cost;
    }
    printf("%d %lld\n", shop, best);
    return 0;
}
