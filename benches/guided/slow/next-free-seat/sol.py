def main():
    n = int(input())
    taken = bytearray(10**6 + n + 1)
    seats = []
    for seat in map(int, input().split()):
        # Slow: guests who wish for the same area each walk past all the seats taken there.
        while taken[seat]:
            seat += 1
        taken[seat] = 1
        seats.append(seat)
    print(" ".join(map(str, seats)))


main()
