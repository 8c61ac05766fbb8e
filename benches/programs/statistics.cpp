// Many figures of one array, so that there is much to mutate.
#include <bits/stdc++.h>
using namespace std;

const int MOD = 1000000007;
int n, k, a[1005];

void pairs() {
    int inversions = 0, close = 0, peaks = 0, valleys = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n && j <= i + 20; j++) {
            if (a[i] > a[j]) inversions++;
            if (a[i] - a[j] <= k && a[j] - a[i] <= k) close++;
        }
    for (int i = 1; i + 1 < n; i++) {
        if (a[i - 1] < a[i] && a[i] > a[i + 1]) peaks++;
        if (a[i - 1] > a[i] && a[i] < a[i + 1]) valleys++;
    }
    printf("%d %d %d %d\n", inversions, close, peaks, valleys);
}

void windows() {
    vector<long long> sum(n + 1);
    for (int i = 0; i < n; i++) sum[i + 1] = sum[i] + a[i];
    long long most = 0, least = 1e18, spread = 0;
    for (int i = k; i <= n; i++) {
        most = max(most, sum[i] - sum[i - k]);
        least = min(least, sum[i] - sum[i - k]);
    }
    deque<int> high, low;
    for (int i = 0; i < n; i++) {
        while (!high.empty() && a[high.back()] <= a[i]) high.pop_back();
        while (!low.empty() && a[low.back()] >= a[i]) low.pop_back();
        high.push_back(i), low.push_back(i);
        if (high.front() <= i - k) high.pop_front();
        if (low.front() <= i - k) low.pop_front();
        if (i >= k - 1) spread = max(spread, 1LL * a[high.front()] - a[low.front()]);
    }
    printf("%lld %lld %lld\n", most, least, spread);
}

void runs() {
    int rising = 1, falling = 1, zigzag = 1, longest = 1, turns = 1;
    for (int i = 1; i < n; i++) {
        rising = a[i] > a[i - 1] ? rising + 1 : 1;
        falling = a[i] < a[i - 1] ? falling + 1 : 1;
        bool turned = i > 1 && (a[i] > a[i - 1]) != (a[i - 1] > a[i - 2]);
        zigzag = turned ? zigzag + 1 : 2;
        longest = max(longest, max(rising, falling));
        turns = max(turns, zigzag);
    }
    vector<int> tails;
    for (int i = 0; i < n; i++) {
        int low = 0, high = tails.size();
        while (low < high) {
            int middle = (low + high) / 2;
            if (tails[middle] < a[i]) low = middle + 1;
            else high = middle;
        }
        if (low == (int)tails.size()) tails.push_back(a[i]);
        else tails[low] = a[i];
    }
    printf("%d %d %zu\n", longest, turns, tails.size());
}

void areas() {
    long long rectangle = 0, water = 0, hash = 0, apart = 0, taken = 0;
    for (int i = 0; i < n; i++) {
        int left = i, right = i;
        while (left > 0 && a[left - 1] >= a[i]) left--;
        while (right + 1 < n && a[right + 1] >= a[i]) right++;
        rectangle = max(rectangle, 1LL * a[i] * (right - left + 1));
        hash = (hash * 31 + 1LL * a[i] * (i + 1)) % MOD;
        tie(apart, taken) = make_pair(max(apart, taken), apart + a[i]);
    }
    vector<int> before(n), after(n);
    for (int i = 0; i < n; i++) before[i] = max(a[i], i > 0 ? before[i - 1] : 0);
    for (int i = n - 1; i >= 0; i--) after[i] = max(a[i], i + 1 < n ? after[i + 1] : 0);
    for (int i = 0; i < n; i++) water += min(before[i], after[i]) - a[i];
    printf("%lld %lld %lld %lld\n", rectangle, water, hash, max(apart, taken));
}

void trades() {
    long long hold = -1e18, sold = 0, rest = 0, ways = 1, fewer = 1, gain = 0, flat = 0, ends = 0, hills = 0;
    for (int i = 0; i < n; i++) {
        tie(hold, sold, rest) = make_tuple(max(hold, rest - a[i]), hold + a[i] - k, max(rest, sold));
        tie(ways, fewer) = make_pair((ways + (i > 0 && a[i - 1] <= a[i] + k ? fewer : 0)) % MOD, ways);
        if (i + 1 < n && a[i + 1] > a[i]) gain += min(a[i + 1] - a[i], max(k, n - 1));
        if (i > 0 && i + 1 < n && a[i - 1] <= a[i] && a[i] <= a[i + 1]) flat++;
        if (a[i] >= a[0] && a[i] <= a[n - 1] || a[i] < a[0] && a[i] > a[n - 1]) ends += (i + 1) % (k + 1);
        if (i >= k && i + k < n && a[i] > max(a[i - k], a[i + k]) && a[i] >= min(a[i - 1], a[i + 1])) hills++;
    }
    printf("%lld %lld %lld %lld %lld %lld\n", max(sold, rest), ways, gain, flat, ends, hills);
}

void order() {
    sort(a, a + n);
    int distinct = 1, gap = 0, groups = 1, first = 0, same = 1, mode = 1;
    for (int i = 1; i < n; i++) {
        if (a[i] > a[i - 1]) distinct++, same = 0;
        mode = max(mode, ++same);
        gap = max(gap, a[i] - a[i - 1]);
        if (a[i] - a[first] > k || i - first >= k) groups++, first = i;
    }
    printf("%d %d %d %d %d\n", distinct, gap, groups, mode, a[k - 1]);
}

int main() {
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    pairs(), windows(), runs(), areas(), trades(), order();
}
