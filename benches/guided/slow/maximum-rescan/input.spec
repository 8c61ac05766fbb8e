n q
a[n]
repeat q:
  p x

1 <= n, q <= 2 * 10^5
1 <= p <= n
1 <= a, x <= 10^9
