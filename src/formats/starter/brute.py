"""The reference: slow, but plainly right. It tries every stretch."""

n = int(input())
numbers = [int(word) for word in input().split()]

print(max(sum(numbers[start:end]) for start in range(n) for end in range(start + 1, n + 1)))
