t
repeat t:
  a b

1 <= t <= 100
1 <= a, b <= 10^18
