def splits(text, start, words):
    if start == len(text):
        return True
    for word in words:
        # Slow: failed positions are not remembered, so each is tried again for every way to reach it.
        if text.startswith(word, start) and splits(text, start + len(word), words):
            return True
    return False


def main():
    text = input()
    input()
    words = sorted(set(input().split()))
    print("YES" if splits(text, 0, words) else "NO")


main()
