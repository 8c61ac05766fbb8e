/* Holds a test to the statement, byte for byte. Exits with 42 if it is legal and 43 if not. */
#include <stdio.h>
#include <stdlib.h>

enum { LEGAL = 42, ILLEGAL = 43, MAX_MOVES = 99 };

static long line = 1;

static void require(int holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "line %ld: %s\n", line, rule);
        exit(ILLEGAL);
    }
}

static int read_count(void) {
    int count = 0, digits = 0;
    for (int c = getchar(); c != '\n'; c = getchar()) {
        require(c >= '0' && c <= '9', "expected a number of moves or 0, then a line feed");
        require(digits == 0 || count > 0, "a number has no leading zero");
        count = 10 * count + (c - '0');
        digits++;
        require(count <= MAX_MOVES, "a game has at most 99 moves");
    }
    require(digits > 0, "the line is empty");
    return count;
}

static int opposite(int move) {
    switch (move) {
    case 'N': return 'S';
    case 'E': return 'W';
    case 'S': return 'N';
    case 'W': return 'E';
    default: return 0;
    }
}

static void read_moves(int count) {
    int previous = 'E'; /* The worm starts out facing east. */
    while (count-- > 0) {
        int move = getchar();
        require(move != '\n' && move != EOF, "fewer moves than announced");
        require(opposite(move) != 0, "a move is N, E, S or W");
        require(move != opposite(previous), "the worm doubles back");
        previous = move;
    }
    require(getchar() == '\n', "expected a line feed after the announced number of moves");
}

int main(void) {
    for (int count = read_count(); count > 0; count = read_count()) {
        line++;
        read_moves(count);
        line++;
    }
    require(line > 1, "a test has at least one game");
    line++;
    require(getchar() == EOF, "nothing may follow the closing 0");
    return LEGAL;
}
