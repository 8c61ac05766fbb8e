n
repeat n:
  x y

2 <= n <= 2 * 10^5
0 <= x, y <= 10^9
