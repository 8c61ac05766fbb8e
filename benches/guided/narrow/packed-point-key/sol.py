def main():
    seen = {}
    pairs = 0
    for _ in range(int(input())):
        x, y = map(int, input().split())
        # Fault: y can exceed the multiplier, so two different points can share a key.
        key = x * 1000003 + y
        earlier = seen.get(key, 0)
        pairs += earlier
        seen[key] = earlier + 1
    print(pairs)


main()
