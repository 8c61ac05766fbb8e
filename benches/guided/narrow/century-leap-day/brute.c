#include <stdio.h>

int main(void) {
    int length[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int year, month, day, hour, minute;
    scanf("%d %d %d %d %d", &year, &month, &day, &hour, &minute);
    if (year % 400 == 0 || (year % 4 == 0 && year % 100 != 0)) length[2] = 29;
    int time = hour * 60 + minute + 1;
    day += time / 1440;
    time %= 1440;
    if (day > length[month]) day = 1, month++;
    if (month > 12) month = 1, year++;
    printf("%d %d %d\n%d %d\n", year, month, day, time / 60, time % 60);
    return 0;
}
