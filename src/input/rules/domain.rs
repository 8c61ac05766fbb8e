//! The values that one field may take, and how far below those seen it is safe to go.

use std::ops::RangeInclusive;

use super::numbers::{gcd, is_prime};
use crate::input::evidence::Evidence;
use crate::input::syntax::{Grammar, Kind};
use crate::input::table::{Cell, FieldId, histogram, values};

/// The floors that are assumed when a range evidently starts near zero but its start was never drawn.
/// Samples cannot tell 1..10^9 from 2..10^9, and statements often ask for two, three or four things.
const UNSEEN_VALUE_FLOOR: i128 = 2;
const UNSEEN_COUNT_FLOOR: i128 = 4;
/// How many of the simplest values are kept at hand.
const LADDER: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Prime,
    PowerOfTwo,
    Square,
}

impl Class {
    fn has(self, value: i128) -> bool {
        match self {
            Self::Prime => is_prime(value),
            Self::PowerOfTwo => value > 0 && value.count_ones() == 1,
            Self::Square => value >= 0 && value.isqrt().pow(2) == value,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Domain {
    /// The least and greatest magnitude on each side of zero.
    pub positive: Option<(i128, i128)>,
    pub negative: Option<(i128, i128)>,
    pub zero: bool,
    /// Every value leaves `remainder` when divided by `modulus`.
    pub modulus: i128,
    pub remainder: i128,
    pub class: Option<Class>,
    /// Sorted.
    pub seen: Vec<i128>,
    /// The samples have shown every value that there is, so any other is illegal.
    pub closed: bool,
    /// The legal values nearest to zero, the nearest first.
    pub ladder: Vec<i128>,
    /// What 1 is held as. For a real number it is a power of ten.
    pub unit: i128,
}

impl Domain {
    pub fn learn(grammar: &Grammar, field: FieldId, cells: &[Cell], evidence: Evidence) -> Self {
        let counts = histogram(values(cells));
        let seen: Vec<i128> = counts.iter().map(|count| count.0).collect();
        let kind = grammar.kind(field);
        let unit = if let Kind::Real(spelling) = kind { spelling.unit() } else { 1 };
        let floor = if grammar.is_count(field) { UNSEEN_COUNT_FLOOR } else { UNSEEN_VALUE_FLOOR * unit };
        let side = |sign: i128| magnitudes(cells, sign, (evidence == Evidence::Generated).then_some(floor));
        let first = seen.first().copied().unwrap_or(0);
        let modulus = seen.iter().fold(0, |divisor, value| gcd(divisor, value - first));
        // Two or three values leave some large common step by chance, but parity may be meant.
        let modulus = if seen.len() > 3 { modulus } else { gcd(modulus, 2) };
        let classes = [Class::PowerOfTwo, Class::Square, Class::Prime];
        let mut domain = Self {
            positive: side(1),
            negative: side(-1),
            zero: seen.contains(&0),
            modulus,
            remainder: first.rem_euclid(modulus),
            class: classes
                .into_iter()
                .find(|class| seen.len() > 2 && seen.iter().all(|&value| class.has(value))),
            closed: !matches!(kind, Kind::Integer | Kind::Real(_) | Kind::Tally) || is_saturated(&counts),
            seen,
            ladder: Vec::new(),
            unit,
        };
        if grammar.counts_cases(field) {
            domain.positive = domain.positive.map(|(_, most)| (1, most));
            (domain.modulus, domain.remainder, domain.class, domain.closed) = (1, 0, None, false);
        }
        domain.ladder = domain.simplest();
        domain
    }

    /// Any number at all, for when a validator judges in the domain's place.
    pub fn unbounded(&self) -> Self {
        let everything = Some((1, i128::MAX));
        let mut domain =
            Self { positive: everything, negative: self.negative.and(everything), ..self.clone() };
        (domain.zero, domain.modulus, domain.remainder, domain.class, domain.closed) =
            (true, 1, 0, None, false);
        domain.ladder = domain.simplest();
        domain
    }

    pub fn has(&self, value: i128) -> bool {
        if self.seen.binary_search(&value).is_ok() {
            return true;
        }
        let side = if value > 0 { self.positive } else { self.negative };
        let in_range = if value == 0 {
            self.zero
        } else {
            side.is_some_and(|(low, high)| (low..=high).contains(&value.abs()))
        };
        in_range
            && !self.closed
            && value.rem_euclid(self.modulus) == self.remainder
            && self.class.is_none_or(|class| class.has(value))
    }

    /// A legal value close to `value`, on the same side of zero and no nearer to it.
    pub fn at_or_beyond(&self, value: i128) -> Option<i128> {
        let sign = if value < 0 { -1 } else { 1 };
        let start = value + sign * (sign * (self.remainder - value)).rem_euclid(self.modulus);
        let near = (0..64).map(|steps| start + sign * steps * self.modulus).find(|&near| self.has(near));
        let further = self.seen.partition_point(|&seen| seen < value);
        near.or_else(|| self.seen.get(if value < 0 { further.checked_sub(1)? } else { further }).copied())
    }

    fn simplest(&self) -> Vec<i128> {
        let mut ladder: Vec<i128> = self.zero.then_some(0).into_iter().collect();
        for (sign, side) in [(1, self.positive), (-1, self.negative)] {
            let Some((low, high)) = side else { continue };
            // Whole numbers are the simplest reals, where the range has room for them.
            let step = if high / self.unit > low / self.unit + 1 { self.unit } else { 1 };
            let first = self.at_or_beyond(sign * ((low + step - 1) / step * step));
            let rungs = std::iter::successors(first, |&rung| {
                (rung.abs() < high).then(|| self.at_or_beyond(rung + sign * step))?
            });
            ladder.extend(rungs.take(LADDER));
        }
        ladder.sort_by_key(|&value| (value.abs(), value < 0));
        ladder
    }
}

/// Good and Turing's estimate: the chance that the next value is new is the share of those seen once.
pub fn is_saturated(counts: &[(i128, usize)]) -> bool {
    let total: usize = counts.iter().map(|count| count.1).sum();
    counts.iter().filter(|count| count.1 == 1).count() * 100 < total
}

/// The range of magnitudes on one side of zero. It is stretched down to `floor` if the gap below the
/// least one is no wider than the gaps among the next few make likely.
fn magnitudes(cells: &[Cell], sign: i128, floor: Option<i128>) -> Option<(i128, i128)> {
    const NEIGHBOURS: RangeInclusive<usize> = 6..=20;
    let mut sorted: Vec<i128> =
        cells.iter().map(|cell| cell.value * sign).filter(|&value| value > 0).collect();
    sorted.sort_unstable();
    let (&least, &most) = (sorted.first()?, sorted.last()?);
    let neighbours = (sorted.len() - 1).min(*NEIGHBOURS.end());
    let Some(floor) = floor.filter(|_| NEIGHBOURS.contains(&neighbours)) else { return Some((least, most)) };
    let expected_below = (least - 1) * neighbours as i128 / (sorted[neighbours] - least + 1);
    // A small floor is often one that the statement sets, and a smaller digit is no shorter. A smaller count is.
    let allowed = match least {
        ..10 if floor == UNSEEN_COUNT_FLOOR => 3,
        ..10 => 0,
        10..100 => 4,
        _ => 3 + neighbours as i128 / 3,
    };
    Some((if expected_below < allowed { floor.min(least) } else { least }, most))
}
