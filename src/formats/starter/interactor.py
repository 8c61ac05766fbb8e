"""Run as `interactor INPUT OUTPUT`. It reads the hidden test, talks on its standard streams, and exits with 0 to accept."""

import sys

with open(sys.argv[1]) as test:
    secret = int(test.read())

for _ in range(10):
    line = sys.stdin.readline().strip()
    if not line.isdecimal():
        sys.exit(f"expected a guess, and got {line!r}")
    guess = int(line)
    print("correct" if guess == secret else "higher" if guess < secret else "lower", flush=True)
    if guess == secret:
        sys.exit(0)
sys.exit("ten guesses were not enough")
