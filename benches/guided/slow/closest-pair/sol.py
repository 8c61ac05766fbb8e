# Slow when the points are close in x and far apart in y: the sweep prunes only by x.
import sys


def main():
    data = list(map(int, sys.stdin.read().split()))
    points = sorted(zip(data[1::2], data[2::2]))
    best = 10**19
    for i, (x, y) in enumerate(points):
        for j in range(i - 1, -1, -1):
            dx = x - points[j][0]
            if dx * dx >= best:
                break
            best = min(best, dx * dx + (y - points[j][1]) ** 2)
    print(best)


main()
