// Slow on sorted distinct values: the pivot is the first element.
#include <stdio.h>
static int a[300000];
static void sort(int lo, int hi) {
    while (lo < hi) {
        int pivot = a[lo], i = lo, j = hi;
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i > j) break;
            int t = a[i];
            a[i++] = a[j];
            a[j--] = t;
        }
        if (j - lo < hi - i) sort(lo, j), lo = i;
        else sort(i, hi), hi = j;
    }
}
int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &a[i]) != 1) return 1;
    sort(0, n - 1);
    for (int i = 0; i < n; i++) printf("%d%c", a[i], i + 1 < n ? ' ' : '\n');
}
