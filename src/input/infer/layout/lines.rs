//! Text as lines of tokens.

use super::path::Path;
use crate::input::model::Decimal;
use crate::input::read::integer;

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a [u8],
    pub integer: Option<i128>,
}

impl<'a> Token<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, integer: integer(text) }
    }
}

#[derive(Debug)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub tokens: Vec<Token<'a>>,
}

impl Line<'_> {
    pub fn reads(&self, words: &[Vec<u8>]) -> bool {
        self.tokens.iter().map(|token| token.text).eq(words.iter().map(Vec::as_slice))
    }
}

/// `None` unless single spaces part the tokens. Any other spacing may be data, as in a drawing.
pub fn split(bytes: &[u8]) -> Option<Vec<Line<'_>>> {
    let line = |whole| {
        let text = <[u8]>::strip_suffix(whole, b"\n").unwrap_or(whole);
        let token = |text| {
            (!<[u8]>::is_empty(text) && !text.iter().any(u8::is_ascii_control)).then(|| Token::new(text))
        };
        let tokens = text
            .split(|&byte| byte == b' ')
            .filter(|_| !text.is_empty())
            .map(token)
            .collect::<Option<_>>()?;
        Some(Line { text, tokens })
    };
    (bytes.len() < Path::LIMIT).then(|| bytes.split_inclusive(|&byte| byte == b'\n').map(line).collect())?
}

pub fn joined(tokens: &[Token]) -> Vec<u8> {
    tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(&b' ')
}

/// The spelling that fits every one of `texts`, if they are all decimal numbers.
pub fn decimal<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Option<Decimal> {
    let places = |text: &[u8]| {
        let (whole, fraction) =
            str::from_utf8(text).ok()?.split_once('.').unwrap_or((str::from_utf8(text).ok()?, ""));
        let is_whole = integer(whole.as_bytes()).is_some()
            || whole == "-0" && fraction.bytes().any(|digit| digit != b'0');
        (is_whole
            && fraction.bytes().all(|digit| digit.is_ascii_digit())
            && !text.ends_with(b".")
            && text.len() <= 24)
            .then_some(fraction.len() as u32)
    };
    let all = texts.map(places).collect::<Option<Vec<u32>>>()?;
    Some(Decimal { places: *all.iter().max()?, least_places: *all.iter().min()? })
}
