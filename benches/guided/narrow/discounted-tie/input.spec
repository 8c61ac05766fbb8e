n k
repeat n:
  price delivery

1 <= n <= 10
1 <= k <= 1000
1 <= price <= 10^6
0 <= delivery <= 10^6
