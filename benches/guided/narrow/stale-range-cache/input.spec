q
repeat q:
  one of:
    "add" p x
    "sum" l r

1 <= q <= 200
1 <= p <= 10^9
1 <= x <= 1000
1 <= l <= r <= 10^9
