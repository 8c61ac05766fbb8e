n
repeat n - 1:
  u v

2 <= n <= 200
1 <= u, v <= n
tree(u, v)
