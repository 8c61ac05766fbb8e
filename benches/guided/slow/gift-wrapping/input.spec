n
repeat n:
  x y

3 <= n <= 2 * 10^5
-10^9 <= x, y <= 10^9
distinct(x, y)
