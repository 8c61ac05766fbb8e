"""The program on trial: the largest sum of a stretch, in one pass. It has a bug."""

input()
numbers = [int(word) for word in input().split()]

best = ending_here = numbers[0]
for number in numbers[1:]:
    ending_here = number if number < 0 or ending_here < 0 else ending_here + number
    best = max(best, ending_here)
print(best)
