#!/usr/bin/python3
"""The largest sum of a subarray, by trying every one."""

n = int(input())
numbers = list(map(int, input().split()))
print(max(sum(numbers[start:end]) for start in range(n) for end in range(start + 1, n + 1)))
