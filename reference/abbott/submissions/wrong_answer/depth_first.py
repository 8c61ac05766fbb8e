# WA: a depth-first search finds a route, but not always a shortest one
import sys
import textwrap


def descend(row: int, col: int, heading: int, goal: list[int], signs: dict[tuple[int, int, int], str]) -> str:
    row += (-1, 0, 1, 0)[heading]
    col += (0, 1, 0, -1)[heading]
    if [row, col] == goal:
        return f" ({row},{col})"
    for turn in sorted(signs.pop((row, col, heading), "")):
        rest = descend(row, col, (heading + "FR?L".index(turn)) % 4, goal, signs)
        if rest:
            return f" ({row},{col})" + rest
    return ""


def main() -> None:
    lines = (line.split() for line in sys.stdin)
    for (name,) in lines:
        if name == "END":
            return
        row, col, heading, *goal = next(lines)
        signs = {
            (int(r), int(c), "NESW".index(sign[0])): sign[1:]
            for r, c, *words, _ in iter(lambda: next(lines), ["0"])
            for sign in words
        }
        rest = descend(int(row), int(col), "NESW".index(heading), [int(g) for g in goal], signs)
        text = f"({row},{col}){rest}" if rest else "No Solution Possible"
        print(name)
        print(textwrap.indent(textwrap.fill(text, 59), "  "))


main()
