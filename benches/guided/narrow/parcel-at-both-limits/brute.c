#include <stdio.h>

int main(void) {
    int grams, length, width, height;
    scanf("%d %d %d %d", &grams, &length, &width, &height);
    int size = length + width + height, price = 400;
    if (grams > 2000 || size > 900) price += 300;
    if (grams > 2000) price += (grams - 1001) / 1000 * 50;
    if (size > 900) price += (size - 801) / 100 * 20;
    printf("%d\n", price);
    return 0;
}
