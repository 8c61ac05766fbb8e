//! What a column of tokens looks like: numbers, plain words, or text with a structure of its own.

use std::collections::BTreeSet;

use super::grammar::Kind;
use super::lines::Token;

pub fn is_numeric(token: &Token) -> bool {
    token.text.iter().all(|byte| b"0123456789.-".contains(byte)) && token.text.iter().any(u8::is_ascii_digit)
}

pub fn is_mixed_column<'a>(mut tokens: impl Iterator<Item = &'a Token<'a>> + Clone) -> bool {
    tokens.clone().any(is_numeric) && !tokens.all(is_numeric)
}

/// Words are left alone if they hold numbers among other signs, as dates, sums and chess squares
/// do, or operators among names, or letters of several bytes.
pub fn letter_kind<'a>(texts: impl Iterator<Item = &'a [u8]> + Clone) -> Kind {
    let any = |class: fn(&u8) -> bool| texts.clone().flatten().any(class);
    let same_length = texts.clone().map(<[u8]>::len).min() == texts.clone().map(<[u8]>::len).max();
    let numbers = any(|byte| (b'2'..=b'9').contains(byte));
    let signs = any(|byte| byte.is_ascii_punctuation() && *byte != b'?');
    let formula = any(|byte| b"+/&|^=".contains(byte)) && any(u8::is_ascii_alphanumeric);
    if any(|byte| !byte.is_ascii())
        || formula
        || numbers && (signs || same_length && any(u8::is_ascii_alphabetic))
    {
        Kind::Verbatim(texts.map(<[u8]>::to_vec).collect())
    } else {
        Kind::Letters(texts.flatten().copied().collect())
    }
}

/// Whether the tokens of a list are operators or brackets among operands.
pub fn is_expression<'a>(mut texts: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let is_operator = |text: &[u8]| {
        matches!(text, [b'+' | b'-' | b'/' | b',' | b'=' | b'&' | b'|'] | [b'[' | b'(' | b'{', ..])
    };
    texts.clone().any(is_operator) && texts.any(|text| text.iter().any(u8::is_ascii_alphanumeric))
}

/// Whether many different numbers all do without some digit, as binary and lucky numbers do.
pub fn lacks_a_digit<'a>(texts: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let lacking = (b'0'..=b'9').filter(|digit| !texts.clone().any(|text| text.contains(digit))).count();
    let digits = || texts.clone().collect::<BTreeSet<_>>().iter().map(|text| text.len()).sum::<usize>();
    // The more digits are lacking, the less it takes to rule out chance.
    let convincing = if lacking > 5 { 25 } else { 100 };
    lacking > 0 && texts.clone().flatten().all(u8::is_ascii_digit) && digits() >= convincing
}
