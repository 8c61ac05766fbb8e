n q
p[n-1]
repeat q:
  u v

2 <= n <= 2 * 10^5
1 <= q <= 2 * 10^5
1 <= p <= index(p)
1 <= u, v <= n
