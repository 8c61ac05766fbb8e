n m
repeat m:
  u v

2 <= n <= 40
1 <= m <= 60
1 <= u < v <= n
