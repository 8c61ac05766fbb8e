MOD = 10**9 + 7


def collinear(a, b, c):
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return cross % MOD == 0  # Fault: a multiple of MOD need not be zero.


points = [tuple(map(int, input().split())) for _ in range(3)]
print("YES" if collinear(*points) else "NO")
