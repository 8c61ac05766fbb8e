n m
repeat m:
  u v

2 <= n <= 3 * 10^5
1 <= m <= 3 * 10^5
m <= n * (n - 1) / 2
1 <= u, v <= n
simple(u, v)
