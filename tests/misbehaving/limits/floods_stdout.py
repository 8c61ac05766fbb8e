# OLE: prints without end.
for _ in range(100_000):
    print("ok" * 500)
