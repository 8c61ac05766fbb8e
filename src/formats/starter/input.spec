# The layout: a line here for each line of the input.
n
a[n]

# The rules, after an empty line.
1 <= n <= 100
-20 <= a <= 20
