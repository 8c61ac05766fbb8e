"""Compiles a script without running it, so that a syntax error is found before any test."""

import sys

with open(sys.argv[1], "rb") as script:
    code = script.read()
try:
    compile(code, sys.argv[1], "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    # Python's own failures exit with 1 or 2.
    sys.exit(65)
