text
word

text in [a-z]
word in [a-z]
1 <= len(text) <= 10^6
1 <= len(word) <= 5 * 10^5
