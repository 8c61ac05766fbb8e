q
repeat q:
  one of:
    "insert" x
    "next" x

1 <= q <= 2 * 10^5
1 <= x <= 10^9
