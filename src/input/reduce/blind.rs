//! Reduces a test without knowing its shape, by deleting text and guessing which count to repair.
//! Most of these candidates are illegal, so it is only for an oracle that has a validator.

use std::ops::Range;

use super::hunt::Hunt;
use crate::input::oracle::Oracle;
use crate::input::read::integer;

/// How many of the numbers at the top, and of those just before a deletion, are tried as its count.
const GUESSES: usize = 3;

/// `input` fails. Returns it, or a smaller test that the oracle confirmed.
pub fn reduce_blindly(input: &[u8], oracle: &mut dyn Oracle) -> Vec<u8> {
    let mut hunt = Hunt::new(input, oracle);
    passes(&mut hunt);
    hunt.into_best()
}

pub fn passes(hunt: &mut Hunt) {
    loop {
        let before = hunt.best().to_vec();
        delete_lines(hunt);
        for unit in [Unit::Token, Unit::Letter] {
            delete_within_lines(hunt, unit);
        }
        if hunt.best() == before {
            lower_numbers(hunt);
        }
        if hunt.best() == before {
            return;
        }
    }
}

/// A stretch of the test, and what takes its place.
type Splice = (Range<usize>, String);

/// Where the lines and numbers of a test lie.
struct Text {
    bytes: Vec<u8>,
    lines: Vec<Range<usize>>,
    numbers: Vec<(Range<usize>, i128)>,
}

#[derive(Clone, Copy)]
enum Unit {
    Token,
    Letter,
}

impl Text {
    fn new(bytes: &[u8]) -> Self {
        let mut text = Self { bytes: bytes.to_vec(), lines: Vec::new(), numbers: Vec::new() };
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let start = text.lines.last().map_or(0, |last| last.end);
            text.lines.push(start..start + line.len());
        }
        let number = |token: Range<usize>| integer(&bytes[token.clone()]).map(|value| (token, value));
        text.numbers = text.units(0..bytes.len(), Unit::Token).into_iter().filter_map(number).collect();
        text
    }

    fn units(&self, stretch: Range<usize>, unit: Unit) -> Vec<Range<usize>> {
        let mut units: Vec<Range<usize>> = Vec::new();
        for at in stretch {
            let byte = self.bytes[at];
            match (unit, units.last_mut()) {
                _ if byte == b'\n' || byte == b'\r' => {}
                (Unit::Token, _) if byte.is_ascii_whitespace() => {}
                (Unit::Token, Some(last)) if last.end == at => last.end += 1,
                _ => units.push(at..at + 1),
            }
        }
        units
    }

    /// The likeliest counts among the numbers before `at` whose values are `plausible`.
    fn counts(&self, at: usize, plausible: impl Fn(i128) -> bool) -> Vec<&(Range<usize>, i128)> {
        let earlier = &self.numbers[..self.numbers.partition_point(|number| number.0.end <= at)];
        let counts = || earlier.iter().filter(|number| plausible(number.1));
        counts().take(GUESSES).chain(counts().rev().take(GUESSES)).collect()
    }

    /// `None` if the splices overlap.
    fn spliced(&self, mut splices: Vec<Splice>) -> Option<Vec<u8>> {
        splices.sort_by_key(|splice| splice.0.start);
        let (mut out, mut copied) = (Vec::new(), 0);
        for (stretch, text) in splices {
            out.extend(self.bytes.get(copied..stretch.start)?);
            out.extend(text.bytes());
            copied = stretch.end;
        }
        out.extend(&self.bytes[copied..]);
        Some(out)
    }
}

fn lengths(all: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(all / 2), |length| Some(length / 2))
        .take_while(|&length| length > 3)
        .chain([3, 2, 1])
}

fn delete_lines(hunt: &mut Hunt) {
    for length in lengths(Text::new(hunt.best()).lines.len()) {
        let mut from = Some(0);
        while let Some(first) = from {
            let text = &Text::new(hunt.best());
            let starts = (first..(text.lines.len() + 1).saturating_sub(length)).step_by(if length > 3 {
                length
            } else {
                1
            });
            let candidates = starts.flat_map(|start| {
                let gone = (text.lines[start].start..text.lines[start + length - 1].end, String::new());
                let mut repairs = vec![Vec::new()];
                for (stretch, count) in
                    text.counts(gone.0.start, |count| (1..=text.lines.len() as i128).contains(&count))
                {
                    // The lines may be as many things, or all one case.
                    let left = [length as i128, 1]
                        .into_iter()
                        .map(|things| count - things)
                        .filter(|&left| left >= 0);
                    repairs.extend(left.map(|left| vec![(stretch.clone(), left.to_string())]));
                }
                repairs
                    .into_iter()
                    .map(move |repair| (start, text.spliced([repair, vec![gone.clone()]].concat())))
            });
            from = hunt.offer(candidates, |_| true);
        }
    }
}

fn delete_within_lines(hunt: &mut Hunt, unit: Unit) {
    let mut line = 0;
    while !hunt.is_over() {
        let text = Text::new(hunt.best());
        let is_worth = |stretch: &Range<usize>| {
            let tokens = text.units(stretch.clone(), Unit::Token);
            match unit {
                Unit::Token => tokens.len() > 1,
                Unit::Letter => {
                    tokens.len() == 1 || tokens.into_iter().any(|token| integer(&text.bytes[token]).is_none())
                }
            }
        };
        let Some(found) = text.lines.iter().skip(line).position(is_worth) else { return };
        line += found;
        for length in lengths(text.units(text.lines[line].clone(), unit).len()) {
            let mut from = Some(0);
            while let Some(first) = from {
                let text = Text::new(hunt.best());
                from = hunt.offer(cuts_in_line(&text, line, unit, first, length), |_| true);
            }
        }
        line += 1;
    }
}

/// Deletes `length` units from the line, or from it and the lines of its width that follow.
fn cuts_in_line(
    text: &Text,
    line: usize,
    unit: Unit,
    first: usize,
    length: usize,
) -> impl Iterator<Item = (usize, Option<Vec<u8>>)> {
    let mut rows = text.lines.iter().skip(line).map(|stretch| text.units(stretch.clone(), unit)).peekable();
    let width = rows.peek().map_or(0, Vec::len);
    let rows: Vec<_> = rows.take_while(|units| units.len() == width).collect();
    let starts = (first..(width + 1).saturating_sub(length)).step_by(length).filter(move |_| length < width);
    starts.flat_map(move |start| {
        // The space goes with the token after it, except at the start of a line.
        let gone = |units: &Vec<Range<usize>>| match start {
            0 => (units[0].start..units[length].start, String::new()),
            _ => (units[start - 1].end..units[start + length - 1].end, String::new()),
        };
        let mut repairs = vec![Vec::new()];
        for (stretch, count) in text.counts(rows[0][start].start, |count| (count - width as i128).abs() <= 1)
        {
            repairs.push(vec![(stretch.clone(), (count - length as i128).to_string())]);
        }
        let cuts = [vec![gone(&rows[0])], rows.iter().map(gone).collect()];
        let both: Vec<_> = cuts
            .iter()
            .flat_map(|cut| repairs.iter().map(move |repair| [&cut[..], repair].concat()))
            .collect();
        both.into_iter().map(move |splices| (start, text.spliced(splices)))
    })
}

fn lower_numbers(hunt: &mut Hunt) {
    let mut from = Some(0);
    while let Some(first) = from {
        let text = &Text::new(hunt.best());
        let candidates = text.numbers.iter().enumerate().skip(first).flat_map(|(index, (stretch, value))| {
            let step = if value.abs() <= 100 { value.signum() } else { 0 };
            [0, 1, 2, value / 1000, value / 10, value / 2, value - step]
                .into_iter()
                .map(move |lower| (index, text.spliced(vec![(stretch.clone(), lower.to_string())])))
        });
        from = hunt.offer(candidates, |_| true);
    }
}
