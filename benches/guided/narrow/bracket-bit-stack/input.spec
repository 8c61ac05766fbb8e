s

s in [(){}]
1 <= len(s) <= 100
