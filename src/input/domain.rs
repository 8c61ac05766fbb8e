//! The values that one name may take, whatever the rest of the test holds.

use num_integer::Integer;

/// Stands for a bound that is not known. No value in a table reaches it.
pub const UNBOUNDED: i128 = 10i128.pow(37);
/// The search for a prime, or for a value that keeps several conditions, gives up after this many.
const MAX_TRIES: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Class {
    PowerOfTwo,
    Square,
    Prime,
}

impl Class {
    pub fn has(self, value: i128) -> bool {
        match self {
            Self::Prime => u64::try_from(value).is_ok_and(primal_check::miller_rabin),
            Self::PowerOfTwo => value > 0 && value.count_ones() == 1,
            Self::Square => value >= 0 && value.isqrt().pow(2) == value,
        }
    }

    /// The next value that could be a member, from `value` on in the direction `sign`.
    fn candidate(self, value: i128, sign: i128) -> i128 {
        match (self, sign > 0) {
            (Self::Prime, true) => value.max(2),
            (Self::PowerOfTwo, true) => (value.max(1) as u128).next_power_of_two() as i128,
            (Self::Square, true) if value > 0 => ((value - 1).isqrt() + 1).pow(2),
            (Self::Square, true) => 0,
            (Self::Prime, false) => value.min(u64::MAX.into()),
            (Self::PowerOfTwo, false) if value > 0 => 1 << value.ilog2(),
            (Self::Square, false) if value > 0 => value.isqrt().pow(2),
            (_, false) => value,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Domain {
    /// Ranges with both ends, sorted and apart.
    spans: Vec<(i128, i128)>,
    /// Every value leaves `remainder` when divided by `modulus`.
    pub modulus: i128,
    pub remainder: i128,
    pub class: Option<Class>,
}

impl Domain {
    pub fn all() -> Self {
        Self::between(-UNBOUNDED, UNBOUNDED)
    }

    pub fn between(low: i128, high: i128) -> Self {
        Self::of_spans(vec![(low.max(-UNBOUNDED), high.min(UNBOUNDED))])
    }

    pub fn of_values(values: impl IntoIterator<Item = i128>) -> Self {
        Self::of_spans(values.into_iter().map(|value| (value, value)).collect())
    }

    pub fn of_spans(mut spans: Vec<(i128, i128)>) -> Self {
        spans.retain(|(low, high)| low <= high);
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        Self { spans, modulus: 1, remainder: 0, class: None }
    }

    pub fn spans(&self) -> &[(i128, i128)] {
        &self.spans
    }

    /// The least and the greatest value. They are in the wrong order if there is none.
    pub fn range(&self) -> (i128, i128) {
        self.spans.first().zip(self.spans.last()).map_or((1, 0), |(first, last)| (first.0, last.1))
    }

    /// At least as many as there are values.
    pub fn size(&self) -> i128 {
        self.spans.iter().map(|(low, high)| (high - low) / self.modulus + 1).sum()
    }

    /// Whether it has every number between its ends.
    pub fn is_plain(&self) -> bool {
        self.spans.len() == 1 && self.modulus == 1 && self.class.is_none()
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::of_spans([&self.spans[..], &other.spans].concat())
    }

    /// Of two remainders or classes, only one is kept.
    pub fn intersection(&self, other: &Self) -> Self {
        let overlaps = |&(low, high): &(i128, i128)| {
            let later = other.spans[other.spans.partition_point(|span| span.1 < low)..].iter();
            later.take_while(move |span| span.0 <= high).map(move |span| (low.max(span.0), high.min(span.1)))
        };
        let Self { modulus, remainder, .. } = *if self.modulus >= other.modulus { self } else { other };
        let spans = self.spans.iter().flat_map(overlaps).collect();
        Self { spans, modulus, remainder, class: self.class.or(other.class) }
    }

    /// The numbers outside its spans.
    pub fn complement(&self) -> Self {
        let starts = [-UNBOUNDED].into_iter().chain(self.spans.iter().map(|span| span.1 + 1));
        Self::of_spans(starts.zip(self.spans.iter().map(|span| span.0 - 1).chain([UNBOUNDED])).collect())
    }

    pub fn has(&self, value: i128) -> bool {
        self.spans.get(self.spans.partition_point(|span| span.1 < value)).is_some_and(|span| span.0 <= value)
            && (self.modulus == 1 || value.mod_floor(&self.modulus) == self.remainder)
            && self.class.is_none_or(|class| class.has(value))
    }

    /// The first value from `value` on: upwards if `sign` is 1, downwards if it is -1.
    pub fn next(&self, mut value: i128, sign: i128) -> Option<i128> {
        for _ in 0..MAX_TRIES {
            value = match sign > 0 {
                true => value.max(self.spans.get(self.spans.partition_point(|span| span.1 < value))?.0),
                false => {
                    value.min(self.spans[..self.spans.partition_point(|span| span.0 <= value)].last()?.1)
                }
            };
            if self.has(value) {
                return Some(value);
            }
            value += sign;
            value += sign * (sign * (self.remainder - value)).mod_floor(&self.modulus);
            value = self.class.map_or(value, |class| class.candidate(value, sign));
        }
        None
    }

    /// A value close to `value` from `low` to `high`.
    pub fn near(&self, value: i128, (low, high): (i128, i128)) -> Option<i128> {
        let value = value.min(high).max(low);
        [1, -1].into_iter().find_map(|sign| self.next(value, sign).filter(|near| (low..=high).contains(near)))
    }

    /// The values from `low` to `high`, those nearest to zero first, at least `step` apart.
    pub fn simplest(&self, (low, high): (i128, i128), step: i128) -> impl Iterator<Item = i128> {
        let side = move |start: i128, sign: i128| {
            let values = std::iter::successors(self.next(start, sign), move |last| {
                self.next(last + sign * step, sign)
            });
            values.take_while(move |value| (low..=high).contains(value)).peekable()
        };
        let mut up = side(Integer::next_multiple_of(&low.max(0), &step), 1);
        let mut down = side(high.min(-1).prev_multiple_of(&step), -1);
        std::iter::from_fn(move || match (up.peek(), down.peek()) {
            (Some(above), Some(below)) if -below < *above => down.next(),
            _ => up.next().or_else(|| down.next()),
        })
    }
}
