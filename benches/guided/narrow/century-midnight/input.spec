year month day hour minute second

1601 <= year <= 2999
1 <= month <= 12
1 <= day <= 28
0 <= hour <= 23
0 <= minute, second <= 59
