text
pattern

text in [a-z]
pattern in [a-z]
1 <= len(text) <= 5 * 10^5
1 <= len(pattern) <= 5 * 10^5
