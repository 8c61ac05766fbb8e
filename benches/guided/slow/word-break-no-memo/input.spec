s
n
word[n]

s in [a-z]
1 <= len(s) <= 300
1 <= n <= 50
word in [a-z]
1 <= len(word) <= 20
