//! Text as lines of tokens, and the spellings of numbers that can be written back exactly.

use crate::input::table::Path;

/// Sums and differences of numbers this long stay far inside an `i128`.
const MAX_DIGITS: usize = 28;
/// Enough for any 64-bit number. Longer ones are strings of digits.
const MAX_INTEGER_DIGITS: usize = 20;

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a [u8],
    pub integer: Option<i128>,
}

#[derive(Debug)]
pub struct Line<'a> {
    pub tokens: Vec<Token<'a>>,
    pub ending: Ending,
}

impl Line<'_> {
    pub fn reads(&self, words: &[Vec<u8>]) -> bool {
        self.tokens.iter().map(|token| token.text).eq(words.iter().map(Vec::as_slice))
    }
}

/// What follows the last token, packed so that it fits a cell: spaces, then a bit each for CR and LF.
#[derive(Debug, Clone, Copy)]
pub struct Ending(pub i128);

impl Ending {
    pub fn write(self, out: &mut Vec<u8>) {
        // A loop that prints a space after each item prints none for no items.
        if out.last().is_some_and(|&last| last != b'\n') {
            out.extend(std::iter::repeat_n(b' ', (self.0 >> 2) as usize));
        }
        out.extend((self.0 & 2 != 0).then_some(b'\r'));
        out.extend((self.0 & 1 != 0).then_some(b'\n'));
    }
}

/// `None` unless single spaces part the tokens. Any other spacing may be data, as in a drawing.
pub fn split(bytes: &[u8]) -> Option<Vec<Line<'_>>> {
    if bytes.len() >= Path::LIMIT {
        return None;
    }
    bytes.split_inclusive(|&byte| byte == b'\n').map(line).collect()
}

fn line(whole: &[u8]) -> Option<Line<'_>> {
    let unfed = whole.strip_suffix(b"\n").unwrap_or(whole);
    let spaced = unfed.strip_suffix(b"\r").unwrap_or(unfed);
    let text = &spaced[..spaced.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)];
    let ending =
        (spaced.len() - text.len()) * 4 + (unfed.len() - spaced.len()) * 2 + whole.len() - unfed.len();
    let tokens = if spaced.is_empty() {
        Vec::new()
    } else {
        text.split(|&byte| byte == b' ').map(token).collect::<Option<_>>()?
    };
    Some(Line { tokens, ending: Ending(ending as i128) })
}

fn token(text: &[u8]) -> Option<Token<'_>> {
    let plain = !text.is_empty() && !text.iter().any(u8::is_ascii_control);
    plain.then(|| Token { text, integer: integer(text) })
}

pub fn joined(tokens: &[Token]) -> Vec<u8> {
    tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(&b' ')
}

/// Only the usual spelling counts: `007`, `+7` and `-0` are words.
pub fn integer(text: &[u8]) -> Option<i128> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let usual = text == b"0" || digits.first().is_some_and(|&first| first != b'0');
    if !usual || digits.len() > MAX_INTEGER_DIGITS {
        return None;
    }
    let magnitude = digits_value(digits)?;
    Some(if digits.len() < text.len() { -magnitude } else { magnitude })
}

fn digits_value(digits: &[u8]) -> Option<i128> {
    digits
        .iter()
        .try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + i128::from(digit - b'0')))
}

/// How the real numbers of one field are written. Their values are held in units of the last place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    pub places: usize,
    /// Zeros at the end are dropped until this many places are left.
    pub least_places: usize,
}

impl Decimal {
    /// The spelling that gives back every one of `texts`, if there is one.
    pub fn fitting<'a>(texts: impl Iterator<Item = &'a [u8]> + Clone) -> Option<Self> {
        let places = texts.clone().map(|text| Self::halves(text).1.len());
        let spelling = Self { places: places.clone().max()?, least_places: places.min()? };
        let mut texts = texts;
        texts.all(|text| spelling.read(text).is_some()).then_some(spelling)
    }

    pub fn unit(self) -> i128 {
        10i128.pow(self.places as u32)
    }

    pub fn read(self, text: &[u8]) -> Option<i128> {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        let (whole, fraction) = Self::halves(unsigned);
        let missing = self.places.checked_sub(fraction.len())?;
        if whole.len() + self.places > MAX_DIGITS {
            return None;
        }
        let magnitude =
            digits_value(whole)? * self.unit() + digits_value(fraction)? * 10i128.pow(missing as u32);
        let value = if unsigned.len() < text.len() { -magnitude } else { magnitude };
        (self.write(value).as_bytes() == text).then_some(value)
    }

    pub fn write(self, value: i128) -> String {
        let fraction = format!("{:01$}", value.abs() % self.unit(), self.places);
        let kept = fraction.trim_end_matches('0').len().max(self.least_places);
        let sign = if value < 0 { "-" } else { "" };
        let point = if kept > 0 { "." } else { "" };
        format!("{sign}{}{point}{}", value.abs() / self.unit(), &fraction[..kept])
    }

    fn halves(text: &[u8]) -> (&[u8], &[u8]) {
        text.iter()
            .position(|&byte| byte == b'.')
            .map_or((text, &[]), |point| (&text[..point], &text[point + 1..]))
    }
}
