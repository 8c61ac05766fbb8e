n m
repeat m:
  u v w

2 <= n <= 10^5
1 <= m <= 3 * 10^5
1 <= u, v <= n
1 <= w <= 10^9
