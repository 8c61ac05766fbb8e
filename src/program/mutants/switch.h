/* The library is named by its symbols, so that no header's names meet the program's. */
void *countercase_open(const char *, const char *) __asm__("fopen");
int countercase_scan(void *, const char *, ...) __asm__("fscanf");
int countercase_print(void *, const char *, ...) __asm__("fprintf");
int countercase_close(void *) __asm__("fclose");
static int countercase_chosen = -2;
static char countercase_seen[65535];

__attribute__((noinline, cold)) static void countercase_first(int number) {
    void *file;
    countercase_seen[number] = 1;
    if (countercase_chosen == -2 && (file = countercase_open("countercase-mutant", "r"))) {
        countercase_scan(file, "%d", &countercase_chosen);
        countercase_close(file);
    }
    if (countercase_chosen == -1 && (file = countercase_open("TRACE_FILE", "a"))) {
        countercase_print(file, "%d\n", number);
        countercase_close(file);
    }
}

static inline int countercase_mutant(int number) {
    if (!countercase_seen[number]) countercase_first(number);
    return number == countercase_chosen;
}
