n
repeat n:
  start stop

1 <= n <= 500
0 <= start < stop <= 10^9
