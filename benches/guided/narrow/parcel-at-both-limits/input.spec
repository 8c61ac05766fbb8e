grams
length width height

1 <= grams <= 30000
1 <= length, width, height <= 1500
