def main():
    input()
    # Fault: the placeholder is a legal word, so a first run of that word is not counted.
    previous = "start"
    runs = 0
    for word in input().split():
        if word != previous:
            runs += 1
        previous = word
    print(runs)


main()
