//! How samples are read by a layout.

use std::collections::HashMap;

use super::parts::{Block, Cases, Field, Group, Layout, Lines, ROW, tuples};
use crate::input::Spec;

/// A test as lines of tokens.
pub type Sample<'a> = Vec<Vec<&'a str>>;

/// Each name's tokens in all the tests.
pub type Tokens<'a> = HashMap<String, Vec<&'a str>>;

/// What reading some samples has shown.
#[derive(Default)]
pub struct Reading<'a> {
    numbers: HashMap<String, i128>,
    /// If they are wanted.
    pub tokens: Option<Tokens<'a>>,
    /// Some token was not a number within the bounds of its mention.
    pub has_misfit: bool,
}

impl Layout {
    /// The lines that are left after the first case, or after all of them if `is_whole`.
    pub fn read<'s, 'a>(
        &self,
        mut rest: &'s [Vec<&'a str>],
        is_whole: bool,
        reading: &mut Reading<'a>,
    ) -> Option<&'s [Vec<&'a str>]> {
        let Some((start, cases)) = self.cases.as_ref().filter(|_| is_whole) else {
            return self.read_from(0, rest, reading);
        };
        rest = reading.blocks(&self.blocks[..*start], rest)?;
        let count = if let Cases::Counted(count) = cases { reading.count(count)? } else { usize::MAX };
        for case in 0..count {
            match (cases, rest) {
                (Cases::UntilEnd, []) if case > 0 => break,
                (Cases::Until(closing), [line, after @ ..]) if case > 0 && line.join(" ") == *closing => {
                    return Some(after);
                }
                _ => rest = self.read_from(*start, rest, reading).filter(|after| after.len() < rest.len())?,
            }
        }
        Some(rest)
    }

    pub fn reads(&self, sample: &Sample) -> bool {
        self.read(sample, true, &mut Reading::default()).is_some_and(<[_]>::is_empty)
    }

    /// The lines that are left after one pass through the blocks from `first` on.
    fn read_from<'s, 'a>(
        &self,
        first: usize,
        mut rest: &'s [Vec<&'a str>],
        reading: &mut Reading<'a>,
    ) -> Option<&'s [Vec<&'a str>]> {
        let Some(Group { count, start, end: Some(end) }) = &self.group else {
            return reading.blocks(&self.blocks[first..], rest);
        };
        rest = reading.blocks(&self.blocks[first..*start], rest)?;
        for _ in 0..reading.count(count)? {
            rest =
                reading.blocks(&self.blocks[*start..*end], rest).filter(|after| after.len() < rest.len())?;
        }
        reading.blocks(&self.blocks[*end..], rest)
    }
}

impl<'a> Reading<'a> {
    pub fn keeping_tokens() -> Self {
        Self { tokens: Some(HashMap::new()), ..Self::default() }
    }

    pub fn count(&self, count: &str) -> Option<usize> {
        let term = |term: &str| self.numbers.get(term).copied().or(term.parse().ok());
        // The search tries these by the thousand, and parsing each as a spec's would be slow.
        let simple = || match Vec::from_iter(count.split(' '))[..] {
            [a, "+", b] => Some(term(a).zip(term(b)).and_then(|(a, b)| a.checked_add(b))),
            [a, "-", b] => Some(term(a).zip(term(b)).and_then(|(a, b)| a.checked_sub(b))),
            [a, "+", "1", "-", b] => {
                Some(term(a).zip(term(b)).and_then(|(a, b)| a.checked_sub(b)?.checked_add(1)))
            }
            [a, "*", b] if !count.contains(['(', '^', '+', '-']) => {
                Some(term(a).zip(term(b)).and_then(|(a, b)| a.checked_mul(b)))
            }
            [a] if a.chars().all(|it| it.is_alphanumeric() || it == '_') => Some(term(a)),
            _ => None,
        };
        let value = simple().unwrap_or_else(|| {
            let parts = count.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let with_values = parts.map(|part| {
                let name = part.trim_end_matches(|letter: char| !letter.is_alphanumeric());
                self.numbers
                    .get(name)
                    .map_or(part.to_owned(), |value| format!("({value}){}", &part[name.len()..]))
            });
            Spec::constant(&String::from_iter(with_values))
        });
        usize::try_from(value?).ok()
    }

    /// The lines that are left after these blocks.
    pub fn blocks<'s>(
        &mut self,
        blocks: &[Block],
        mut rest: &'s [Vec<&'a str>],
    ) -> Option<&'s [Vec<&'a str>]> {
        for block in blocks {
            let is_triangle = block.is_triangle();
            for row in 0..block.rows.as_ref().map_or(Some(1), |rows| self.count(rows))? {
                self.numbers.extend(is_triangle.then(|| (ROW.into(), row as i128 + 1)));
                // The empty line of an empty list is often lost at the end of a sample.
                let line = rest.split_off_first().map_or(&[][..], Vec::as_slice);
                match &block.lines {
                    Lines::One(fields) => {
                        self.line(fields, line).filter(|()| block.rows.is_none() || !line.is_empty())?
                    }
                    Lines::OneOf(options) => self.line(
                        &options.iter().find(|option| line.first() == Some(&option.0.as_str()))?.1,
                        &line[1..],
                    )?,
                }
            }
        }
        Some(rest)
    }

    fn line(&mut self, fields: &[Field], mut tokens: &[&'a str]) -> Option<()> {
        for tuple in tuples(fields) {
            let single = if tuple[0].is_phrase { tokens.len().max(1) } else { 1 };
            let length = tuple[0].count.as_ref().map_or(Some(single), |count| self.count(count))?;
            let all = tokens.split_off(..length.checked_mul(tuple.len())?)?;
            for (place, field) in tuple.iter().enumerate() {
                match (all, &field.count) {
                    ([token], None) if let Ok(number) = token.parse() => {
                        _ = self.numbers.insert(field.name.clone(), number)
                    }
                    _ => _ = self.numbers.remove(&field.name),
                }
                let own = || all.iter().skip(place).step_by(tuple.len());
                if let Some(range) = field.mention.range.as_ref().filter(|_| !field.mention.is_text) {
                    self.has_misfit |=
                        own().any(|it| it.parse().map_or(is_word(it), |it| !range.contains(&it)));
                }
                self.tokens
                    .iter_mut()
                    .for_each(|all| all.entry(field.name.clone()).or_default().extend(own()));
            }
        }
        tokens.is_empty().then_some(())
    }
}

pub fn is_word(token: &str) -> bool {
    !token.contains(|it: char| it.is_ascii_digit())
}
