# WA: a game of one move ends with "1 move" where the statement wants "1 moves"
import sys

DELTA = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
BOARD = range(1, 51)


def outcome(n: int, moves: str) -> str:
    body = [(25, 30 - i) for i in range(20)]
    for m in range(n):
        dr, dc = DELTA[moves[m]]
        body = [(body[0][0] + dr, body[0][1] + dc), *body[:-1]]
        if body[0][0] not in BOARD or body[0][1] not in BOARD:
            return f"The worm ran off the board on move {m + 1}."
        if len(set(body)) < 20:
            return f"The worm ran into itself on move {m + 1}."
    return f"The worm successfully made all {n} move{'s' if n > 1 else ''}."


for line in sys.stdin:
    if int(line) == 0:
        break
    print(outcome(int(line), next(sys.stdin)))
