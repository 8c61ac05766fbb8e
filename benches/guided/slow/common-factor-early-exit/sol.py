from math import gcd


def pairwise_coprime(values):
    for i, value in enumerate(values):
        for j in range(i):
            # Slow: this exit never fires when the values are distinct primes, so every pair is tried.
            if gcd(value, values[j]) > 1:
                return False
    return True


def main():
    input()
    print("YES" if pairwise_coprime(list(map(int, input().split()))) else "NO")


main()
