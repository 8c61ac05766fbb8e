n
word[n]

1 <= n <= 100
word in [a-z]
1 <= len(word) <= 10
