# WA: the sentences lack their full stop
from collections import deque

while int(input()):
    moves = input().strip()
    worm = deque(((25, c) for c in range(11, 31)), maxlen=20)
    for i, move in enumerate(moves):
        r, c = worm[-1]
        r += {"N": -1, "S": 1}.get(move, 0)
        c += {"W": -1, "E": 1}.get(move, 0)
        worm.append((r, c))
        if worm.count((r, c)) > 1:
            print("The worm ran into itself on move", i + 1)
            break
        if min(r, c) < 1 or max(r, c) > 50:
            print("The worm ran off the board on move", i + 1)
            break
    else:
        print("The worm successfully made all", len(moves), "moves")
