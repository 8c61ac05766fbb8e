n
repeat n:
  r g b a

1 <= n <= 250
0 <= r, g, b, a <= 255
