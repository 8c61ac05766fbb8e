#include <stdio.h>

typedef struct {
    long long x, y;
} Point;

/* Fault: the result is cut to 32 bits, so a cross product that is a multiple of 2^32 looks like zero. */
static int cross(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

int main(void) {
    Point p[30];
    int n, bends = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld %lld", &p[i].x, &p[i].y);
    for (int i = 2; i < n; i++)
        if (cross(p[i - 2], p[i - 1], p[i]) != 0) bends++;
    printf("%d\n", bends);
    return 0;
}
