#!/usr/bin/env python3
"""An output validator that takes the lines in any order, or only the first of them."""

import sys

FIRST_LINE_ONLY = False
IGNORES_CASE = False


def lines(text: bytes) -> list[list[bytes]]:
    words = [line.split() for line in (text.lower() if IGNORES_CASE else text).split(b"\n") if line.split()]
    return words[:1] if FIRST_LINE_ONLY else sorted(words)


with open(sys.argv[2], "rb") as answer:
    sys.exit(42 if lines(answer.read()) == lines(sys.stdin.buffer.read()) else 43)
