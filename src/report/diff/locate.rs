//! Finds the line of each text at which the diff opens.

use std::ops::Range;

use super::Rejected;
use super::words::words;
use crate::record::Verdict;

/// One line of a text, without its newline.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    /// Whether a newline follows it.
    pub ended: bool,
}

impl<'a> Line<'a> {
    pub fn trimmed(&self) -> &'a str {
        self.text.trim_ascii_end()
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split_inclusive('\n').zip(1..).map(|(whole, number)| {
        let text = whole.strip_suffix('\n');
        Line { number, text: text.unwrap_or(whole), ended: text.is_some() }
    })
}

/// Where the texts part: the number of lines of each that come before.
#[derive(Debug, Clone)]
pub struct Place {
    pub expected: usize,
    pub actual: usize,
    /// The differing word of each line, where the texts break their lines differently and so only
    /// words can be compared.
    pub words: Option<[Range<usize>; 2]>,
}

/// `None` if the texts do not differ at or after `line`.
pub fn fault(rejected: Rejected) -> Option<Place> {
    let Rejected { expected, actual, line, verdict } = rejected;
    let Some(line) = line else { return first_difference(rejected, [0, 0]) };
    let (printed, skip) = (lines(actual).count(), line.saturating_sub(1));
    if skip > printed.max(lines(expected).count()) {
        return None;
    }
    let skip = skip.min(printed);
    let words_before = word_count(actual, skip);
    if verdict != Verdict::Pe
        && let Some(place) = reflowed(expected, actual, skip, words_before)
    {
        return Some(place);
    }
    let in_step = word_count(expected, skip) == words_before && skip <= lines(expected).count();
    let skip_expected = if in_step { skip } else { lines_holding(expected, words_before) };
    first_difference(rejected, [skip_expected, skip])
}

/// Blanks at line ends are seldom the fault, so they are passed over while anything else differs,
/// unless the checker has named the line for its spacing.
fn first_difference(
    Rejected { expected, actual, line, verdict }: Rejected,
    skip: [usize; 2],
) -> Option<Place> {
    let agreeing = |same: fn(Line, Line) -> bool| {
        let (mut wanted, mut printed) = (lines(expected).skip(skip[0]), lines(actual).skip(skip[1]));
        (0..).find_map(|before| match (wanted.next(), printed.next()) {
            (None, None) => Some(None),
            (Some(a), Some(b)) if same(a, b) => None,
            _ => Some(Some(before)),
        })?
    };
    let exactly = agreeing(|a, b| (a.text, a.ended) == (b.text, b.ended))?;
    let before = match (verdict, line) {
        (Verdict::Pe, Some(_)) => exactly,
        _ => agreeing(|a, b| a.trimmed() == b.trimmed()).unwrap_or(exactly),
    };
    Some(Place { expected: skip[0] + before, actual: skip[1] + before, words: None })
}

/// The first differing word of line `skip + 1`, if words that agree stand on different lines.
fn reflowed(expected: &str, actual: &str, skip: usize, words_before: usize) -> Option<Place> {
    let mut shifted = false;
    for (index, (want, got)) in placed_words(expected).zip(placed_words(actual)).enumerate() {
        let ((want_line, want_word), (got_line, got_word)) = (want, got);
        if got_line.number > skip + 1 {
            break;
        }
        if index >= words_before && want_line.text[want_word.clone()] != got_line.text[got_word.clone()] {
            let words = Some([want_word, got_word]);
            return shifted.then_some(Place { expected: want_line.number - 1, actual: skip, words });
        }
        shifted = want_line.number != got_line.number;
    }
    None
}

fn placed_words(text: &str) -> impl Iterator<Item = (Line<'_>, Range<usize>)> {
    lines(text).flat_map(|line| words(line.text).map(move |word| (line, word)))
}

fn word_count(text: &str, first_lines: usize) -> usize {
    lines(text).take(first_lines).map(|line| words(line.text).count()).sum()
}

/// The number of lines that hold nothing after the first `words` words.
fn lines_holding(text: &str, words: usize) -> usize {
    placed_words(text).nth(words).map_or_else(|| lines(text).count(), |(line, _)| line.number - 1)
}
