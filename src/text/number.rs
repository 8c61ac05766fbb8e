//! Whether one number is within a tolerance of another.

use super::Tolerance;

impl Tolerance {
    /// Whether both tokens are numbers, and `output` is near enough to `answer`.
    pub(super) fn admits(&self, answer: &[u8], output: &[u8]) -> bool {
        if self.absolute.is_none() && self.relative.is_none() {
            return false;
        }
        let (Some(answer), Some(output)) = (Number::parse(answer), Number::parse(output)) else {
            return false;
        };
        self.absolute.is_some_and(|bound| within(answer, output, bound, Number::ONE))
            || self.relative.is_some_and(|bound| within(answer, output, bound, answer))
    }
}

/// Whether `|output - answer| <= bound * |scale|`.
fn within(answer: Number, output: Number, bound: f64, scale: Number) -> bool {
    let (distance, allowed) = ((output.value - answer.value).abs(), bound * scale.value.abs());
    let rounding = 4.0 * f64::EPSILON * answer.value.abs().max(output.value.abs()).max(allowed);
    if (distance - allowed).abs() > rounding {
        return distance <= allowed;
    }
    // In binary, 1.1 - 1.0 is more than 0.1. So close to the bound, the decimal digits decide.
    let exactly = || {
        let allowed = Decimal::parse(&format!("{bound:e}"))?.times(Decimal::parse(scale.text)?.abs())?;
        let distance = Decimal::parse(output.text)?.minus(Decimal::parse(answer.text)?)?.abs();
        Some(allowed.minus(distance)?.digits >= 0)
    };
    exactly().unwrap_or(distance <= allowed + rounding)
}

/// A token that the problem package format counts as a floating-point number.
#[derive(Clone, Copy)]
struct Number<'a> {
    text: &'a str,
    value: f64,
}

impl<'a> Number<'a> {
    const ONE: Self = Self { text: "1", value: 1.0 };

    /// Rust's grammar is the format's, but for `nan` and `inf`.
    fn parse(token: &'a [u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let value = text.parse().ok().filter(|value: &f64| value.is_finite())?;
        Some(Self { text, value })
    }
}

/// `digits` times ten to the `exponent`. Arithmetic is exact, or `None` past about 38 digits.
#[derive(Clone, Copy)]
struct Decimal {
    digits: i128,
    exponent: i32,
}

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
        let fraction = fraction.trim_end_matches('0');
        let mut digits = whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit);
        let size =
            digits.try_fold(0_i128, |n, digit| n.checked_mul(10)?.checked_add((digit - b'0').into()))?;
        let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        Some(Self { digits: if whole.starts_with('-') { -size } else { size }, exponent })
    }

    fn abs(self) -> Self {
        Self { digits: self.digits.saturating_abs(), ..self }
    }

    fn times(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.checked_add(other.exponent)?;
        Some(Self { digits: self.digits.checked_mul(other.digits)?, exponent })
    }

    fn minus(self, other: Self) -> Option<Self> {
        let exponent = self.exponent.min(other.exponent);
        let scaled = |n: Self| n.digits.checked_mul(10_i128.checked_pow(n.exponent.abs_diff(exponent))?);
        Some(Self { digits: scaled(self)?.checked_sub(scaled(other)?)?, exponent })
    }
}
