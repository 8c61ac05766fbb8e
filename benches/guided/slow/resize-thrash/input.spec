q
repeat q:
  one of:
    1 x
    2

1 <= q <= 10^6
1 <= x <= 10^18
