h w
repeat h:
  row

1 <= h, w <= 20
row in [.#]
len(row) = w
