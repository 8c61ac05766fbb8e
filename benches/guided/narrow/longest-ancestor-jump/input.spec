n q
p[n-1]
repeat q:
  v k

2 <= n <= 100
1 <= q <= 20
1 <= p <= index(p)
1 <= v, k <= n
