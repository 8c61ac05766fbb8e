//! Arithmetic that is exact at any size: in 128 bits where that is enough, and otherwise in big integers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::domain::UNBOUNDED;

/// No power is worked out beyond this: a little more than 10^100000.
const MAX_BITS: u64 = 400_000;

/// A truth is 1 or 0. `<` is written with `AtMost`, since every value is a whole number of its last place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Distance,
    AtMost,
    Equal,
    Differ,
    And,
    Or,
}

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// It speaks of something that is not there, so its rule is skipped.
    Absent,
    /// It needs more than 128 bits.
    Overflow,
    /// It divides by zero, or the like, so its rule is broken.
    Undefined,
}

impl Op {
    #[inline]
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Gap> {
        let exact = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Remainder if b == 0 => return Err(Gap::Undefined),
            Self::Power if b < 0 => return Err(Gap::Undefined),
            Self::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Self::Distance => a.checked_sub(b).and_then(i128::checked_abs),
            _ => return Ok(self.apply_to_any(a, b)),
        };
        exact.filter(|value| value.unsigned_abs() < UNBOUNDED as u128).ok_or(Gap::Overflow)
    }

    pub fn apply_to_big(self, a: BigInt, b: BigInt) -> Result<BigInt, Gap> {
        Ok(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply if a.bits() + b.bits() > 2 * MAX_BITS => return Err(Gap::Undefined),
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder if b.is_zero() => return Err(Gap::Undefined),
            Self::Power => {
                let fits = |&b: &u32| a.bits().saturating_sub(1) * u64::from(b) <= MAX_BITS;
                a.pow(b.to_u32().filter(fits).ok_or(Gap::Undefined)?)
            }
            Self::Distance => (a - b).abs(),
            _ => self.apply_to_any(a, b),
        })
    }

    /// The operations that cannot overflow.
    #[inline]
    fn apply_to_any<T: Integer + From<bool>>(self, a: T, b: T) -> T {
        match self {
            Self::Divide => a.div_floor(&b),
            Self::Remainder => a.mod_floor(&b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd => a.gcd(&b),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Differ => (a != b).into(),
            Self::And => (!a.is_zero() && !b.is_zero()).into(),
            _ => (!a.is_zero() || !b.is_zero()).into(),
        }
    }

    /// A range that holds the result for all operands in these ranges.
    pub fn apply_to_ranges(self, a: (i128, i128), b: (i128, i128)) -> (i128, i128) {
        let is_open = |value: i128| value.abs() >= UNBOUNDED;
        let add = |x: i128, y: i128, sign: i128| {
            if is_open(x) && x.signum() == sign || is_open(y) && y.signum() == sign {
                sign * UNBOUNDED
            } else {
                x + y
            }
        };
        let corners = |at: &dyn Fn(i128, i128) -> i128| {
            let all = [at(a.0, b.0), at(a.0, b.1), at(a.1, b.0), at(a.1, b.1)];
            all.into_iter()
                .fold((UNBOUNDED, -UNBOUNDED), |(low, high), value| (low.min(value), high.max(value)))
        };
        let (low, high) = match self {
            Self::Add => (add(a.0, b.0, -1), add(a.1, b.1, 1)),
            Self::Subtract => (add(a.0, -b.1, -1), add(a.1, -b.0, 1)),
            Self::Multiply => corners(&i128::saturating_mul),
            Self::Divide if b.0 > 0 && b.1 > 0 => {
                corners(&|x, y| if is_open(x) { x } else { Integer::div_floor(&x, &y) })
            }
            Self::Remainder if b.0 > 0 => (0, b.1 - 1),
            Self::Power if a.0 >= 0 && b.0 >= 0 => corners(&|x, y| x.saturating_pow(y.clamp(0, 128) as u32)),
            Self::Min => (a.0.min(b.0), a.1.min(b.1)),
            Self::Max => (a.0.max(b.0), a.1.max(b.1)),
            Self::Gcd => (0, [a.0, a.1, b.0, b.1].into_iter().fold(0, |most, end| most.max(end.abs()))),
            Self::Distance => (0, add(a.1, -b.0, 1).max(add(b.1, -a.0, 1))),
            Self::AtMost => ((a.1 <= b.0 && !is_open(a.1) && !is_open(b.0)).into(), (a.0 <= b.1).into()),
            Self::Equal | Self::Differ | Self::And | Self::Or => (0, 1),
            _ => (-UNBOUNDED, UNBOUNDED),
        };
        (low.clamp(-UNBOUNDED, UNBOUNDED), high.clamp(-UNBOUNDED, UNBOUNDED))
    }
}

pub fn narrowed(value: &BigInt) -> Result<i128, Gap> {
    value.to_i128().filter(|value| value.unsigned_abs() < UNBOUNDED as u128).ok_or(Gap::Overflow)
}
