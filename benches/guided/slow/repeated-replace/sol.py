def main():
    text = input()
    # Slow: when occurrences are nested, each pass over the whole text removes only one of them.
    while "abc" in text:
        text = text.replace("abc", "")
    print(len(text))
    print(text)


main()
