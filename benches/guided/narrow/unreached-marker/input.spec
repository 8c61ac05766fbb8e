n m
repeat m:
  u v w

2 <= n <= 50
1 <= m <= 100
1 <= u, v <= n
1 <= w <= 10^9
