"""The generator: prints one test. The same seed and size must give the same test."""

import random
import sys

random.seed(int(sys.argv[1]))
n = int(sys.argv[2])

print(n)
print(*(random.randint(-20, 20) for _ in range(n)))
