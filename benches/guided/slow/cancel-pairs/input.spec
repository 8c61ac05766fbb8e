s

s in [a-z]
1 <= len(s) <= 2 * 10^5
