h w
repeat h:
  row

3 <= h, w <= 10
row in [1-9]
len(row) = w
