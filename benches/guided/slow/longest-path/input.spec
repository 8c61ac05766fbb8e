n m
repeat m:
  u v

2 <= n <= 5 * 10^4
1 <= m <= n
1 <= u < v <= n
distinct(u, v)
