# AC: breadth-first search that tries turns in the order in which the sign lists them
import sys
from collections import deque

State = tuple[int, int, str]

STEP = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
TURN = {"L": dict(zip("NESW", "WNES")), "F": dict(zip("NESW", "NESW")), "R": dict(zip("NESW", "ESWN"))}


def walk(row: int, col: int, heading: str) -> State:
    return row + STEP[heading][0], col + STEP[heading][1], heading


def shortest_route(entrance: State, goal: tuple[int, int], signs: dict[State, str]) -> list[State]:
    first = walk(*entrance)
    parent = {first: first}
    queue = deque([first])
    while queue:
        state = queue.popleft()
        row, col, heading = state
        if (row, col) == goal:
            route = [state]
            while route[-1] != first:
                route.append(parent[route[-1]])
            return [entrance, *reversed(route)]
        for turn in signs.get(state, ""):
            following = walk(row, col, TURN[turn][heading])
            if following not in parent:
                parent[following] = state
                queue.append(following)
    return []


def main() -> None:
    word = iter(sys.stdin.read().split()).__next__
    for name in iter(word, "END"):
        entrance = int(word()), int(word()), word()
        goal = int(word()), int(word())
        signs = {}
        for row in iter(word, "0"):
            col = word()
            for sign in iter(word, "*"):
                signs[int(row), int(col), sign[0]] = sign[1:]
        route = [f"({row},{col})" for row, col, _ in shortest_route(entrance, goal, signs)]
        print(name)
        if not route:
            print("  No Solution Possible")
        for start in range(0, len(route), 10):
            print(" ", *route[start : start + 10])


main()
