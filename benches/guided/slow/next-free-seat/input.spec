n
wish[n]

1 <= n <= 2 * 10^5
1 <= wish <= 10^6
