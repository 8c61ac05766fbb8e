def main():
    n, k = map(int, input().split())
    shop, best = 0, 10**18
    for i in range(1, n + 1):
        price, delivery = map(int, input().split())
        goods = price * k
        if goods >= 100000:
            cost = goods - goods // 10 + delivery
            # Fault: a discounted offer that only ties with the best one displaces the earlier shop.
            if cost <= best:
                shop, best = i, cost
        elif goods + delivery < best:
            shop, best = i, goods + delivery
    print(shop, best)


main()
