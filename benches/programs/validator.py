"""Accepts up to 20 small numbers."""

import sys

count, *numbers = map(int, sys.stdin.read().split())
sys.exit(42 if 1 <= count == len(numbers) <= 20 and max(map(abs, numbers)) <= 100 else 43)
