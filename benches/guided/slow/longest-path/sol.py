# Slow on a chain of diamonds from vertex 1: every path is walked, with no memo.
import sys


def main():
    data = list(map(int, sys.stdin.read().split()))
    after = [[] for _ in range(data[0] + 1)]
    for u, v in zip(data[2::2], data[3::2]):
        after[u].append(v)
    longest = 0
    stack = [(1, 0)]
    while stack:
        u, length = stack.pop()
        longest = max(longest, length)
        for v in after[u]:
            stack.append((v, length + 1))
    print(longest)


main()
