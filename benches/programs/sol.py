#!/usr/bin/python3
"""The largest sum of a subarray, in one pass."""

input()
numbers = list(map(int, input().split()))
best, ending_here = numbers[0], 0
for number in numbers:
    ending_here = max(ending_here, 0) + number
    best = max(best, ending_here)
print(best)
