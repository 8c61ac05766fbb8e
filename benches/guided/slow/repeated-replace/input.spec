s

s in [a-c]
1 <= len(s) <= 5 * 10^5
