t
repeat t:
  n
  a[n]

1 <= t <= 5
1 <= n <= 50
1 <= a <= 10^6
