# AC: recurses deeply in a thread with a large stack, and never flushes.
import sys
import threading


def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1


def main():
    print("ok" if depth(20_000) == 20_000 else "?")


sys.setrecursionlimit(10**6)
threading.stack_size(32 << 20)
threading.Thread(target=main).start()
