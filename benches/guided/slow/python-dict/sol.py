# Slow when earlier keys fill the probe sequence of a key that is then repeated.
def main():
    input()
    counts = {}
    for x in map(int, input().split()):
        counts[x] = counts.get(x, 0) + 1
    print(len(counts), max(counts.values()))


main()
