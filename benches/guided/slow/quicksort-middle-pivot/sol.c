#include <stdio.h>

static int a[500000];

static void sort(int low, int high) {
    while (low < high) {
        /* Slow: the middle value can be the largest of its range in every round. */
        int pivot = a[(low + high) / 2], i = low, j = high;
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i > j) break;
            int kept = a[i];
            a[i++] = a[j];
            a[j--] = kept;
        }
        if (j - low < high - i) {
            sort(low, j);
            low = i;
        } else {
            sort(i, high);
            high = j;
        }
    }
}

int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    sort(0, n - 1);
    long long total = 0;
    for (int i = 1; i < n; i += 2) total += a[i] - a[i - 1];
    printf("%lld\n", total);
    return 0;
}
