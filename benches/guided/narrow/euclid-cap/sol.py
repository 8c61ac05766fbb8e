def gcd(a, b):
    for _ in range(36):  # Fault: Euclid's algorithm can need more steps.
        if b == 0:
            break
        a, b = b, a % b
    return a


top, bottom = map(int, input().split())
common = gcd(top, bottom)
print(top // common, bottom // common)
