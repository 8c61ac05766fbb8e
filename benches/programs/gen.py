#!/usr/bin/python3
"""A test of the maximum-subarray problem: up to 20 small numbers."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 20)
print(n)
print(*(random.randint(-100, 100) for _ in range(n)))
