n
repeat n:
  x y

2 <= n <= 5 * 10^4
0 <= x, y <= 10^9
distinct(x, y)
