//! Random choices that stay the same from one release to the next.
//!
//! Only the raw words come from a library, and from a generator whose output is fixed by its name.
//! Ranges and shuffles are done here, because rand may change its own in any minor release.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;

/// A stream of random choices.
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The stream for test `index` under `seed`. Neighbouring numbers give unrelated streams.
    pub fn new(seed: u64, index: u64) -> Self {
        let hash = blake3::hash([seed.to_le_bytes(), index.to_le_bytes()].as_flattened());
        Self(Pcg64Mcg::new(u128::from_le_bytes(std::array::from_fn(|i| hash.as_bytes()[i]))))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which must not be 0. The bias is under `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// A number from `low` to `high`, which are less than 2^127 apart.
    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        match usize::try_from(high - low + 1) {
            Ok(width) if width < 1 << 48 => low + self.below(width) as i128,
            _ => low + (i128::from(self.bits() >> 1) << 64 | i128::from(self.bits())) % (high - low + 1),
        }
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of `items`, unless there are none.
    pub fn pick_from<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.into_iter().collect();
        (!items.is_empty()).then(|| self.pick(&items))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Repeats `attempt` until it succeeds, which it must do with a fair chance every time.
    pub fn until<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> T {
        // An attempt that succeeds once in a hundred times fails this often once in 10^436.
        (0..100_000).find_map(|_| attempt(self)).expect("a strategy asks only for what can be built")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_range_gives_both_of_its_ends_and_nothing_beyond() {
        let mut rng = Rng::new(1, 0);
        let seen: BTreeSet<usize> = (0..200).map(|_| rng.within(3..=7)).collect();
        assert_eq!(seen, (3..=7).collect());
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut rng = Rng::new(1, 0);
        let shuffled = |_| {
            let mut items = [0, 1, 2, 3];
            rng.shuffle(&mut items);
            items
        };
        assert_eq!((0..500).map(shuffled).collect::<BTreeSet<_>>().len(), 24);
    }

    #[test]
    fn seeds_do_not_share_tests() {
        let firsts: BTreeSet<u64> = (0..900).map(|n| Rng::new(n / 30, n % 30).bits()).collect();
        assert_eq!(firsts.len(), 900);
    }
}
