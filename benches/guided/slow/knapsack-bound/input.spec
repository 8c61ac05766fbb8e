n capacity
repeat n:
  weight value

1 <= n <= 100
1 <= capacity <= 10^9
1 <= weight, value <= 10^8
