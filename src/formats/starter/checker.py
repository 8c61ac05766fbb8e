"""Says whether an output is right. A failed assertion rejects it, and its text is shown."""

import sys
from pathlib import Path

# Each as a list of its words. The answer is one right output, from the reference or a file.
test, output, answer = (Path(name).read_text(errors="replace").split() for name in sys.argv[1:4])

# Replace these lines with what makes an output right. As they stand, any order of the answer's words is.
assert len(output) == len(answer), f"expected {len(answer)} words, and found {len(output)}"
assert sorted(output) == sorted(answer), "the words are not those of the answer"
