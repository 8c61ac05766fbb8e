n capacity
repeat n:
  weight value

1 <= n <= 100
1 <= capacity <= 10^5
1 <= weight <= 2000
1 <= value <= 10^9
