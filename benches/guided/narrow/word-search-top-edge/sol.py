WORD = "puzzle"
WAYS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def spells(grid, r, c, down, right):
    # Fault: a word read upwards needs one row fewer than this, so one that ends in the top row is missed.
    if down < 0 and r < len(WORD):
        return False
    for letter in WORD:
        if r >= len(grid) or not 0 <= c < len(grid[0]) or grid[r][c] != letter:
            return False
        r += down
        c += right
    return True


def main():
    h, w = map(int, input().split())
    grid = [input() for _ in range(h)]
    print(sum(spells(grid, r, c, *way) for r in range(h) for c in range(w) for way in WAYS))


main()
