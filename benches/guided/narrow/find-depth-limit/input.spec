n q
repeat q:
  one of:
    "join" a b
    "ask" a b

1 <= n <= 36
1 <= q <= 100
1 <= a, b <= n
