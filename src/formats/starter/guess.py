"""The program on trial: it finds a number from 1 to 1000 in ten guesses. It has a bug."""

low, high = 1, 1000
while low < high:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        low = guess + 1
    else:
        high = guess - 1
