n
repeat n:
  x y

3 <= n <= 30
-10^6 <= x, y <= 10^6
