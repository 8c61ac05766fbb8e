n q
a[n]
repeat q:
  one of:
    1 l r x
    2 l r

1 <= n, q <= 10^5
1 <= a, x <= 10^6
1 <= l <= r <= n
