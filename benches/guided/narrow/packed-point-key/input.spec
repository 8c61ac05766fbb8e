n
repeat n:
  x y

1 <= n <= 100
0 <= x, y <= 10^9
