/* Holds a test to the statement, byte for byte. Exits with 42 if it is legal and 43 if not. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEGAL = 42, ILLEGAL = 43, SIDE = 9, MAX_NAME = 20 };

static const char HEADINGS[] = "NESW"; /* Clockwise, so that a right turn adds one. */
static const char TURNS[] = "LFR";
static const char COORDINATES[] = "123456789";
static const char NAME_CHARACTERS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

struct place {
    int row, column; /* From 0. */
};

static long line = 1;
static int next; /* The byte that comes next, or EOF. */

static void require(int holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "line %ld: %s\n", line, rule);
        exit(ILLEGAL);
    }
}

/* Consumes one of `choices`, and returns which. */
static int take(const char *choices, const char *rule) {
    const char *choice = next > 0 ? strchr(choices, next) : NULL;
    require(choice != NULL, rule);
    line += next == '\n';
    next = getchar();
    return (int)(choice - choices);
}

static void space(void) {
    take(" ", "expected a space");
}

static void end_of_line(void) {
    take("\n", "expected a line feed");
}

static struct place read_place(void) {
    struct place place;
    place.row = take(COORDINATES, "expected a row from 1 to 9");
    space();
    place.column = take(COORDINATES, "expected a column from 1 to 9");
    return place;
}

static int stays_inside(struct place from, int heading) {
    const int room[] = {from.row, SIDE - 1 - from.column, SIDE - 1 - from.row, from.column};
    return room[heading] > 0;
}

/* Returns 0 for the closing END. */
static int read_name(void) {
    char name[MAX_NAME + 1] = "";
    int length = 0;
    do {
        require(length < MAX_NAME, "a name has at most 20 characters");
        name[length++] = NAME_CHARACTERS[take(NAME_CHARACTERS, "expected a name of letters and digits, or END")];
    } while (next != '\n');
    end_of_line();
    return strcmp(name, "END") != 0;
}

static void read_entrance_and_goal(void) {
    struct place entrance = read_place();
    space();
    int heading = take(HEADINGS, "expected N, E, S or W");
    require(stays_inside(entrance, heading), "the first step leaves the grid");
    space();
    read_place();
    end_of_line();
}

static void read_turns(struct place place, int heading) {
    int given[3] = {0};
    do {
        int turn = take(TURNS, "expected L, F or R");
        require(!given[turn]++, "a sign repeats a turn");
        require(stays_inside(place, (heading + turn + 3) % 4), "a sign points out of the grid");
    } while (next != ' ');
}

static void read_signs(struct place place) {
    int given[4] = {0};
    do {
        int heading = take(HEADINGS, "expected a sign, which starts with N, E, S or W");
        require(!given[heading]++, "two signs are meant for one direction");
        read_turns(place, heading);
        space();
    } while (next != '*');
    take("*", "expected *");
    end_of_line();
}

static void read_intersections(void) {
    int given[SIDE][SIDE] = {{0}};
    while (next != '0') {
        struct place place = read_place();
        require(!given[place.row][place.column]++, "an intersection is given twice");
        space();
        read_signs(place);
    }
    take("0", "expected 0");
    end_of_line();
}

int main(void) {
    long mazes = 0;
    next = getchar();
    for (; read_name(); mazes++) {
        read_entrance_and_goal();
        read_intersections();
    }
    require(mazes > 0, "a test has at least one maze");
    require(next == EOF, "nothing may follow END");
    return LEGAL;
}
