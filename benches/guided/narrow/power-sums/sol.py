def same(a, b):
    # Fault: different multisets can share their first three power sums.
    for power in (1, 2, 3):
        if sum(x**power for x in a) != sum(x**power for x in b):
            return False
    return True


input()
first = list(map(int, input().split()))
second = list(map(int, input().split()))
print("YES" if same(first, second) else "NO")
