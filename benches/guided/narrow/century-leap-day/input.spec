year month day
hour minute

1 <= year <= 9999
1 <= month <= 12
1 <= day <= 31
day <= 30 if month = 4 or month = 6 or month = 9 or month = 11
day <= 29 if month = 2
day <= 28 if month = 2 and (year % 4 != 0 or (year % 100 = 0 and year % 400 != 0))
0 <= hour <= 23
0 <= minute <= 59
