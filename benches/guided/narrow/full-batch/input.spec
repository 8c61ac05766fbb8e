n
p[n]

1 <= n <= 1000
1 <= p <= n
permutation(p)
