n q
repeat q:
  l r x

1 <= n <= 10^6
1 <= q <= 20
1 <= l <= r <= n
1 <= x <= 1000
