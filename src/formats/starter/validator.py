"""The validator: exits with 0 if the test is legal. It keeps shrunk tests within the statement."""

import sys

try:
    first, second = sys.stdin.read().splitlines()
    n = int(first)
    numbers = [int(word) for word in second.split()]
except ValueError:
    sys.exit("expected n, and a line of integers")

assert 1 <= n <= 100, "n is out of range"
assert len(numbers) == n, "there must be n numbers"
assert all(-20 <= number <= 20 for number in numbers), "a number is out of range"
