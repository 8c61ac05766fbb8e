def main():
    input()
    copies = {}
    for value in map(int, input().split()):
        # Slow: integers hash to themselves, so chosen keys can fill the whole probe sequence of another key.
        copies[value] = copies.get(value, 0) + 1
    print(len(copies), max(copies.values()))


main()
