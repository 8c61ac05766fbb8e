//! The values and orders that programs get wrong.

use crate::input::domain::Class;
use crate::rng::Rng;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Values {
    #[strum(to_string = "random values")]
    Uniform,
    #[strum(to_string = "small values")]
    Small,
    #[strum(to_string = "the greatest values")]
    Greatest,
    #[strum(to_string = "the bounds and their neighbours")]
    Ends,
    #[strum(to_string = "values that recur in other places")]
    Echo,
    #[strum(to_string = "values that overflow 32 or 64 bits, or a double")]
    Overflow,
    #[strum(to_string = "values of every magnitude")]
    AnyMagnitude,
    #[strum(to_string = "the least values")]
    Least,
    #[strum(to_string = "powers and their neighbours")]
    Powers,
    #[strum(to_string = "values near the upper bound")]
    NearGreatest,
    #[strum(to_string = "primes and their products")]
    Primes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Order {
    #[strum(to_string = "")]
    Any,
    #[strum(to_string = "few distinct values")]
    Few,
    #[strum(to_string = "all equal")]
    Equal,
    #[strum(to_string = "sorted")]
    Sorted,
    #[strum(to_string = "reversed")]
    Reversed,
    #[strum(to_string = "alternating")]
    Alternating,
    #[strum(to_string = "one value nearly everywhere")]
    Mostly,
    #[strum(to_string = "periodic")]
    Periodic,
    #[strum(to_string = "a palindrome")]
    Palindrome,
    #[strum(to_string = "long stretches of one value")]
    Blocks,
    #[strum(to_string = "consecutive values")]
    Consecutive,
    #[strum(to_string = "rising to a peak")]
    Peak,
    #[strum(to_string = "a winding corridor")]
    Corridor,
}

/// Where a square, a sum or a product leaves a type, and the usual moduli and infinities.
const THRESHOLDS: [i128; 14] = [
    1 << 15,
    46_341,
    1 << 16,
    2_097_152,
    1 << 24,
    998_244_353,
    1_000_000_007,
    1 << 30,
    0x3f3f_3f3f,
    1 << 31,
    3_037_000_500,
    1 << 32,
    1 << 53,
    1 << 63,
];

/// The least composites that pass a Fermat test, or Miller and Rabin's with the first few primes for bases.
const PSEUDOPRIMES: [i128; 11] = [
    341,
    561,
    1_729,
    2_047,
    1_373_653,
    25_326_001,
    3_215_031_751,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
];

/// How the values of one run are drawn.
#[derive(Debug, Clone, Copy)]
pub struct Pattern {
    pub values: Values,
    pub order: Order,
    /// How far `Small` and `NearGreatest` spread.
    pub spread: i128,
}

impl Pattern {
    /// One value from `low` to `high`. `known` has values from elsewhere in the test.
    #[inline]
    pub fn draw(&self, (low, high): (i128, i128), known: &[i128], rng: &mut Rng) -> i128 {
        let simplest = 0.min(high).max(low);
        let value = match self.values {
            Values::Uniform => return rng.between(low, high),
            Values::Least => low,
            Values::Greatest => high,
            Values::Small => rng.between(low.max(simplest - self.spread), high.min(simplest + self.spread)),
            Values::NearGreatest => rng.between(low.max(high - self.spread), high),
            Values::Ends => rng.pick(&[low, low, low + 1, high - 1, high, high, simplest]),
            Values::Echo if !known.is_empty() && !rng.one_in(4) => {
                let (a, b) = (rng.pick(known), rng.pick(known));
                rng.pick(&[a, a, a, a + 1, a - 1, a + b, (a - b).abs(), -a, a / 2, 2 * a])
            }
            _ => {
                self.magnitude(high.max(-low), rng)
                    * if low < 0 && (high <= 0 || rng.one_in(2)) { -1 } else { 1 }
            }
        };
        if (low..=high).contains(&value) { value } else { rng.between(low, high) }
    }

    fn magnitude(&self, most: i128, rng: &mut Rng) -> i128 {
        let any = |most: i128, rng: &mut Rng| {
            let top = 2 << rng.below(most.max(1).ilog2() as usize + 1);
            rng.between((top / 2).min(most), (top - 1).min(most))
        };
        let prime = |most: i128, rng: &mut Rng| {
            let start = if rng.one_in(2) { most - rng.between(0, most.min(64)) } else { any(most, rng) };
            (2..=start.min(u64::MAX.into())).rev().find(|&value| Class::Prime.has(value)).unwrap_or(2)
        };
        let beside = rng.between(-1, 1);
        match (self.values, rng.below(4)) {
            (Values::Overflow, _) => {
                match &THRESHOLDS[..THRESHOLDS.partition_point(|&threshold| threshold <= most + 1)] {
                    [] => most - beside.abs(),
                    below => rng.pick(&below[below.len().saturating_sub(7)..]) + beside,
                }
            }
            // Neighbours among them take Euclid's algorithm longest.
            (Values::Powers, 3) if rng.one_in(2) => {
                let pairs = std::iter::successors(Some((1, 1)), |&(a, b)| {
                    Some((b, a + b)).filter(|next| next.1 <= most)
                });
                rng.pick(&<[i128; 2]>::from(pairs.last().unwrap_or_default()))
            }
            (Values::Primes, 3) if rng.one_in(4) => {
                rng.pick_from(PSEUDOPRIMES.into_iter().filter(|&it| it <= most)).unwrap_or(most)
            }
            (Values::Powers, 0) => 10i128.pow(any(most, rng).max(1).ilog10()) + beside.min(0),
            (Values::Powers, 1) => rng.between(most / 4, most).isqrt().pow(2) + beside,
            (Values::Powers, _) => (1 << any(most, rng).max(1).ilog2()) + beside,
            (Values::Primes, 0) => prime(most.isqrt(), rng).pow(2),
            (Values::Primes, 1) => {
                let times = |product: &i128| {
                    product.checked_mul(rng.pick(&[2, 2, 2, 3, 3, 5, 7, 11, 13])).filter(|&it| it <= most)
                };
                std::iter::successors(Some(1), times).last().unwrap_or(1)
            }
            (Values::Primes, _) => prime(most, rng),
            _ => any(most, rng),
        }
    }

    /// `length` values from `range`. They fill rows of `width`, if that is less.
    pub fn run(
        &self,
        length: usize,
        width: usize,
        range: (i128, i128),
        known: &[i128],
        rng: &mut Rng,
    ) -> Vec<i128> {
        let many =
            |count: usize, rng: &mut Rng| Vec::from_iter((0..count).map(|_| self.draw(range, known, rng)));
        let free = |rng: &mut Rng| match self.values {
            // Primes are slow to find.
            Values::Primes if length > 64 => {
                let some = many(64, rng);
                (0..length).map(|_| rng.pick(&some)).collect()
            }
            _ => many(length, rng),
        };
        if length < 2 || self.order == Order::Any {
            return free(rng);
        }
        let mut few = many(rng.within(2..=4), rng);
        if few[0] == few[1] && !matches!(self.values, Values::Least | Values::Greatest) {
            few[1] = rng.between(range.0, range.1);
        }
        let mut values: Vec<i128> = match self.order {
            Order::Equal => vec![few[0]; length],
            Order::Few => (0..length).map(|_| rng.pick(&few)).collect(),
            Order::Alternating => (0..length).map(|cell| few[(cell / width + cell % width) % 2]).collect(),
            Order::Periodic => {
                many(rng.within(2..=length.isqrt() + 1), rng).into_iter().cycle().take(length).collect()
            }
            Order::Mostly => {
                let rarity = rng.pick(&[4, 8, length]);
                (0..length)
                    .map(|_| if rng.one_in(rarity) { rng.between(range.0, range.1) } else { few[0] })
                    .collect()
            }
            Order::Blocks => {
                let (stretch, mut now) = (rng.within(2..=length.isqrt() + 2), 0);
                (0..length)
                    .map(|_| {
                        now += usize::from(rng.one_in(stretch));
                        few[now % few.len()]
                    })
                    .collect()
            }
            Order::Corridor if width < length => {
                let is_wall = |row: usize, column: usize| {
                    row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 }
                };
                (0..length).map(|cell| few[usize::from(is_wall(cell / width, cell % width))]).collect()
            }
            Order::Consecutive => {
                let start = few[0].min(range.1 - length as i128 + 1).max(range.0);
                (0..length as i128).map(|step| start + step % (range.1 - start + 1)).collect()
            }
            _ => free(rng),
        };
        match self.order {
            Order::Sorted => values.sort_unstable(),
            Order::Reversed => values.sort_unstable_by(|a, b| b.cmp(a)),
            Order::Consecutive if rng.one_in(2) => rng.shuffle(&mut values),
            Order::Palindrome => (0..length / 2).for_each(|cell| values[length - 1 - cell] = values[cell]),
            Order::Peak => {
                let (rise, fall) = values.split_at_mut(rng.below(length));
                rise.sort_unstable();
                fall.sort_unstable_by(|a, b| b.cmp(a));
            }
            _ => {}
        }
        values
    }
}
