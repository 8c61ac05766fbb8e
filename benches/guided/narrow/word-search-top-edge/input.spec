h w
repeat h:
  row

1 <= h, w <= 12
row in [a-z]
len(row) = w
