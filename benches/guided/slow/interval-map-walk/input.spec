n q
repeat q:
  one of:
    "set" l r x
    "sum" l r

1 <= n <= 10^9
1 <= q <= 2 * 10^5
1 <= l <= r <= n
0 <= x <= 10^6
