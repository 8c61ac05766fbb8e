// The cost of a year on the cheaper tariff: by the day, or by the month with a fee.
#include <stdio.h>
int main(void) {
    long long daily, monthly, fee;
    if (scanf("%lld %lld %lld", &daily, &monthly, &fee) != 3) return 1;
    long long by_day = 365 * daily;
    long long by_month = 12 * monthly + fee;
    long long best = by_day < by_month ? by_day : by_month;
    printf("%lld\n", best);
}
