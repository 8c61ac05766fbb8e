q
repeat q:
  one of:
    "push" x
    "pop"

1 <= q <= 100
1 <= x <= 1000
