# AC: the worm is the last twenty squares of the head's trail
import sys

STEP = {"N": -1j, "S": 1j, "E": 1, "W": -1}


def play(moves: str) -> str:
    trail = [complex(col, 25) for col in range(11, 31)]
    for number, move in enumerate(moves, 1):
        head = trail[-1] + STEP[move]
        if not (1 <= head.real <= 50 and 1 <= head.imag <= 50):
            return f"ran off the board on move {number}"
        if head in trail[-19:]:
            return f"ran into itself on move {number}"
        trail.append(head)
    return f"successfully made all {len(moves)} moves"


for game in sys.stdin.read().split()[1::2]:
    print(f"The worm {play(game)}.")
