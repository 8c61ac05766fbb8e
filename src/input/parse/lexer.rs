//! One line of a spec as tokens. Signs that were pasted from a statement read like the typed ones.

use num_bigint::BigInt;

use crate::input::domain::Domain;
use crate::input::model::Origin;
use crate::text::{ParseError, escape_line};

const MAX_DIGITS: usize = 100_000;
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// Each spelling with the sign that it means. Longer ones come first.
const SIGNS: [(&str, &[&str]); 24] = [
    ("<=", &["<=", "≤", "≦", "⩽", "=<"]),
    (">=", &[">=", "≥", "≧", "⩾"]),
    ("!=", &["!=", "≠", "<>"]),
    ("=", &["==", "="]),
    ("^", &["**", "^"]),
    ("*", &["*", "×", "·", "⋅", "∗"]),
    ("-", &["-", "−", "–"]),
    ("..", &[".."]),
    ("<", &["<"]),
    (">", &[">"]),
    ("+", &["+"]),
    ("/", &["/"]),
    ("%", &["%"]),
    ("(", &["("]),
    (")", &[")"]),
    ("[", &["["]),
    ("]", &["]"]),
    ("{", &["{"]),
    ("}", &["}"]),
    (",", &[","]),
    (":", &[":"]),
    ("~", &["~"]),
    ("|", &["|", "∣"]),
    ("in", &["∈"]),
];

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Name(String),
    /// Its digits, and how many of them come after the point.
    Number(BigInt, u32),
    Text(String),
    Alphabet(Domain),
    Sign(&'static str),
}

#[derive(Debug, Clone)]
pub struct Line {
    /// Its span is all but the indentation and the comment.
    pub origin: Origin,
    pub indent: usize,
    pub tokens: Vec<(Token, (usize, usize))>,
}

impl Line {
    pub fn read(number: u64, text: &str) -> Result<Self, ParseError> {
        let blanks = text.chars().take_while(|blank| blank.is_whitespace());
        let indent =
            blanks.fold(0, |column, blank| if blank == '\t' { (column / 4 + 1) * 4 } else { column + 1 });
        let mut line = Self {
            origin: Origin { line: number, text: text.into(), span: (0, 0) },
            indent,
            tokens: Vec::new(),
        };
        let mut rest = text.trim_start();
        while !rest.is_empty() && !rest.starts_with('#') {
            let start = text.len() - rest.len();
            let length = line.token(rest, start).map_err(|(message, help)| {
                let word = rest.split(' ').next().unwrap_or_default();
                line.at((start, start + word.len())).error(escape_line(message)).with_help(help)
            })?;
            rest = rest[length..].trim_start();
        }
        line.origin.span =
            line.tokens.first().zip(line.tokens.last()).map_or((0, 0), |(first, last)| (first.1.0, last.1.1));
        Ok(line)
    }

    pub fn at(&self, span: (usize, usize)) -> Origin {
        Origin { span, ..self.origin.clone() }
    }

    pub fn source(&self, (start, end): (usize, usize)) -> &str {
        &self.origin.text[start..end]
    }

    /// Adds the token at the start of `rest`, and returns its length.
    fn token(&mut self, rest: &str, start: usize) -> Result<usize, (String, &'static str)> {
        let first = rest.chars().next().unwrap_or_default();
        let follows_in = self.tokens.last().is_some_and(|last| last.0 == Token::Name("in".into()));
        let run = |wanted: fn(char) -> bool| rest.find(|letter| !wanted(letter)).unwrap_or(rest.len());
        let (token, length) = match first {
            '0'..='9' => number(rest)?,
            '[' if follows_in => alphabet(rest)?,
            '"' | '“' | '”' => text(rest, &['"', '“', '”'])?,
            '\'' | '‘' | '’' => text(rest, &['\'', '‘', '’'])?,
            '⁻' | '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => {
                let length = run(|letter| letter == '⁻' || SUPERSCRIPTS.contains(&letter));
                let digits = rest[..length]
                    .chars()
                    .filter_map(|letter| SUPERSCRIPTS.iter().position(|&own| own == letter));
                let power = digits.take(9).fold(BigInt::ZERO, |power, digit| power * 10 + digit);
                self.tokens.push((Token::Sign("^"), (start, start)));
                (Token::Number(if first == '⁻' { -power } else { power }, 0), length)
            }
            _ if first.is_alphabetic() || first == '_' => {
                let length = run(|letter| letter.is_alphabetic() || letter.is_ascii_digit() || letter == '_');
                (Token::Name(rest[..length].into()), length)
            }
            _ if rest.starts_with("...") || first == '…' => {
                return Err(("a list has no dots".into(), "write `a[n]` for n values"));
            }
            _ => {
                let spelt = |&(sign, spellings): &(&'static str, &[&str])| {
                    Some((sign, spellings.iter().find(|it| rest.starts_with(**it))?.len()))
                };
                let help = match first {
                    '\\' | '$' => "leave out the LaTeX: write `<=` for `\\le`, and `*` for `\\cdot`",
                    '&' => "write `and`",
                    _ => "a word or a sign that stands for itself goes in quotes",
                };
                let (sign, length) = SIGNS
                    .iter()
                    .find_map(spelt)
                    .ok_or_else(|| (format!("`{first}` has no meaning here"), help))?;
                (if sign == "in" { Token::Name(sign.into()) } else { Token::Sign(sign) }, length)
            }
        };
        self.tokens.push((token, (start, start + length)));
        Ok(length)
    }
}

type Scanned = Result<(Token, usize), (String, &'static str)>;

fn number(text: &str) -> Scanned {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let has_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let point = digits(0);
    let end = if text[point..].starts_with('.') && has_digit(point + 1) { digits(point + 1) } else { point };
    let signs = ["e", "E", "e+", "E+", "e-", "E-"]
        .into_iter()
        .find(|sign| text[end..].starts_with(sign) && has_digit(end + sign.len()));
    let length = signs.map_or(end, |sign| digits(end + sign.len()));
    let exponent = if length > end { text[end + 1..length].parse().unwrap_or(i32::MAX) } else { 0 };
    let shift = i64::from(exponent) - (end - point).saturating_sub(1) as i64;
    if end > MAX_DIGITS || !(-36..=MAX_DIGITS as i64).contains(&shift) {
        return Err((
            "this number is too long".into(),
            "a number may have 100,000 digits, and 36 after the point",
        ));
    }
    let value: BigInt = text[..end].replace('.', "").parse().unwrap_or_default();
    Ok((Token::Number(value * BigInt::from(10).pow(shift.max(0) as u32), (-shift).max(0) as u32), length))
}

/// The characters up to one of `closers`, each with whether it was escaped, and the length of it all.
fn enclosed(text: &str, closers: &[char]) -> Option<(Vec<(char, bool)>, usize)> {
    let (mut letters, mut inner) = (text.char_indices().skip(1), Vec::new());
    loop {
        match letters.next()? {
            (_, '\\') => inner.push((letters.next()?.1, true)),
            (at, letter) if closers.contains(&letter) => return Some((inner, at + letter.len_utf8())),
            (_, letter) => inner.push((letter, false)),
        }
    }
}

fn text(text: &str, closers: &[char]) -> Scanned {
    let closers = if text.starts_with(closers[0]) { &closers[..1] } else { closers };
    let (inner, length) =
        enclosed(text, closers).ok_or(("this quote is not closed".into(), "end it with `\"`"))?;
    Ok((Token::Text(inner.into_iter().map(|letter| letter.0).collect()), length))
}

fn alphabet(text: &str) -> Scanned {
    let (inner, length) = enclosed(text, &[']'])
        .ok_or(("this alphabet is not closed".into(), "end it with `]`, and write `\\]` for that sign"))?;
    let is_number =
        |end: &str| end.trim().trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    if text[1..length - 1].split_once(',').is_some_and(|(low, high)| {
        low.trim().parse::<i64>().is_ok() && !high.is_empty() && (is_number(high) || high.starts_with(' '))
    }) {
        return Err((
            "this looks like a range of numbers, but `[...]` is an alphabet".into(),
            "write `1 <= x <= 10`, or `\\,` for a comma among the characters",
        ));
    }
    let (mut spans, mut rest) = (Vec::new(), &inner[..]);
    while let [(low, _), after @ ..] = rest {
        let high;
        (high, rest) =
            if let [('-', false), (high, _), after @ ..] = after { (high, after) } else { (low, after) };
        if low > high || low.is_control() || (*low..=*high).contains(&'\u{d7ff}') {
            return Err((
                format!("`{low}-{high}` is no range of characters"),
                "write `\\-` for a minus sign",
            ));
        }
        spans.push((u32::from(*low).into(), u32::from(*high).into()));
    }
    if spans.is_empty() {
        return Err(("this alphabet is empty".into(), "list its characters, as in `[a-z]`"));
    }
    Ok((Token::Alphabet(Domain::of_spans(spans)), length))
}
