s

s in [a-z]
1 <= len(s) <= 500
