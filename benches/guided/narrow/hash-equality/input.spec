n
s
t

1 <= n <= 500
s in [a-z]
t in [a-z]
len(s) = n
len(t) = n
