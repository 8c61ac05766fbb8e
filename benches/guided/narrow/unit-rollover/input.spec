bytes

0 <= bytes <= 10^15
