# WA: intersections are written as (1.2)
HEADING = {"N": -1, "S": 1, "E": 1j, "W": -1j}
ROTATE = {"F": 1, "L": 1j, "R": -1j}

while (name := input().strip()) != "END":
    r, c, d, goal_r, goal_c = input().split()
    signs = {}
    while len(fields := input().split()) > 1:
        for sign in fields[2:-1]:
            signs[complex(int(fields[0]), int(fields[1])), HEADING[sign[0]]] = sign[1:]
    start, goal = complex(int(r), int(c)), complex(int(goal_r), int(goal_c))
    paths = [[start, start + HEADING[d]]]
    print(name)
    for path in paths:
        here, heading = path[-1], path[-1] - path[-2]
        if here == goal:
            cells = [f"({int(p.real)}.{int(p.imag)})" for p in path]
            while cells:
                print("  " + " ".join(cells[:10]))
                del cells[:10]
            break
        paths.extend([*path, here + heading * ROTATE[turn]] for turn in signs.pop((here, heading), ""))
    else:
        print("  No Solution Possible")
