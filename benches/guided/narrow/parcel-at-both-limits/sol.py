def price(grams, size):
    spare_weight, spare_size = 2000 - grams, 900 - size
    # Fault: a parcel that is exactly at both limits is still small, but is charged as a large one.
    if min(spare_weight, spare_size) >= 0 and spare_weight + spare_size > 0:
        return 400
    total = 700
    if spare_weight < 0:
        total += (999 - spare_weight) // 1000 * 50
    if spare_size < 0:
        total += (99 - spare_size) // 100 * 20
    return total


def main():
    grams = int(input())
    print(price(grams, sum(map(int, input().split()))))


main()
