# RE (ZeroDivisionError): lets an exception escape.
print(1 // 0)
