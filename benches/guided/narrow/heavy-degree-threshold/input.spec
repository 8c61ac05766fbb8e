n q
repeat n - 1:
  u v
repeat q:
  c x

2 <= n <= 60
1 <= q <= 50
1 <= u, v, c <= n
tree(u, v)
1 <= x <= 1000
