#include <stdio.h>

static int days_in(int year, int month) {
    if (month == 4 || month == 6 || month == 9 || month == 11) return 30;
    if (month != 2) return 31;
    /* Fault: years divisible by 400 are leap years too. */
    return year % 4 == 0 && year % 100 != 0 ? 29 : 28;
}

int main(void) {
    int year, month, day, hour, minute;
    scanf("%d %d %d %d %d", &year, &month, &day, &hour, &minute);
    if (++minute == 60) {
        minute = 0;
        if (++hour == 24) {
            hour = 0;
            if (++day > days_in(year, month)) {
                day = 1;
                if (++month == 13) month = 1, year++;
            }
        }
    }
    printf("%d %d %d\n%d %d\n", year, month, day, hour, minute);
    return 0;
}
