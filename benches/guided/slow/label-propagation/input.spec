n m
repeat m:
  u v

1 <= n, m <= 2 * 10^5
1 <= u, v <= n
