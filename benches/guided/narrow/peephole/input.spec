q
repeat q:
  op x

1 <= q <= 300
op in {"add", "sub", "xor", "mul", "or"}
1 <= x <= 10^9
