# Slow on deeply nested pairs, such as abab...baba: a pass removes only the innermost.
import string


def main():
    s = input()
    before = -1
    while len(s) != before:
        before = len(s)
        for letter in string.ascii_lowercase:
            s = s.replace(letter * 2, "")
    print(len(s))


main()
