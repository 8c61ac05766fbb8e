/* Compares an output with the answer line by line, ignoring carriage returns around a line, blanks after
 * it, and empty lines at the end. It knows nothing of worms, and suits any problem with one answer.
 *
 * Usage: compare_lines INPUT ANSWER FEEDBACK_DIR < OUTPUT */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BROKEN = 1, ACCEPTED = 42, REJECTED = 43, SHOWN_BYTES = 100 };

struct line {
    char *bytes;
    size_t length, capacity;
};

static void append(struct line *line, int byte) {
    if (line->length == line->capacity) {
        line->capacity = 2 * line->capacity + 64;
        line->bytes = realloc(line->bytes, line->capacity);
        if (!line->bytes) {
            perror("compare_lines");
            exit(BROKEN);
        }
    }
    line->bytes[line->length++] = (char)byte;
}

static int is_blank(char byte) {
    return isspace((unsigned char)byte);
}

/* Past the end of the file every line is empty, which is why empty lines at the end do not count. */
static void read_line(FILE *file, struct line *line) {
    line->length = 0;
    for (int byte = getc(file); byte != '\n' && byte != EOF; byte = getc(file)) {
        if (byte != '\r' || line->length > 0) append(line, byte);
    }
    if (ferror(file)) {
        perror("compare_lines");
        exit(BROKEN);
    }
    while (line->length > 0 && is_blank(line->bytes[line->length - 1])) line->length--;
}

static int same(const struct line *a, const struct line *b) {
    return a->length == b->length && (a->length == 0 || memcmp(a->bytes, b->bytes, a->length) == 0);
}

static void show(FILE *message, const char *label, const struct line *line) {
    fprintf(message, "%s \"", label);
    for (size_t i = 0; i < line->length && i < SHOWN_BYTES; i++) {
        char byte = line->bytes[i];
        putc(byte >= ' ' && byte <= '~' ? byte : '?', message);
    }
    fputs(line->length > SHOWN_BYTES ? "\"...\n" : "\"\n", message);
}

static void explain(const char *folder, long number, const struct line *wanted, const struct line *found) {
    char path[4200];
    snprintf(path, sizeof path, "%s/judgemessage.txt", folder);
    FILE *message = fopen(path, "w");
    if (!message) message = stderr;
    fprintf(message, "line %ld differs\n", number);
    show(message, "expected", wanted);
    show(message, "found   ", found);
    fclose(message);
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: compare_lines INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
        return BROKEN;
    }
    FILE *answer = fopen(argv[2], "rb");
    if (!answer) {
        perror(argv[2]);
        return BROKEN;
    }
    static struct line wanted, found;
    for (long number = 1; !feof(answer) || !feof(stdin); number++) {
        read_line(answer, &wanted);
        read_line(stdin, &found);
        if (!same(&wanted, &found)) {
            explain(argv[3], number, &wanted, &found);
            return REJECTED;
        }
    }
    return ACCEPTED;
}
