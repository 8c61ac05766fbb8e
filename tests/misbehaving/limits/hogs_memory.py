# MLE: builds a list of a gigabyte.
blocks = [b"x" * (1 << 20) for _ in range(1024)]
print("ok")
