n m
repeat m:
  u v

2 <= n <= 100
1 <= m <= 300
m <= n * (n - 1) / 2
1 <= u, v <= n
simple(u, v)
