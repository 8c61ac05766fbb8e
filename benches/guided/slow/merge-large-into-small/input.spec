n
p[n-1]
colour[n]

2 <= n <= 10^5
1 <= p <= index(p)
1 <= colour <= 10^9
