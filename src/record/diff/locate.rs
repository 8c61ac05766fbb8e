//! Finds the line of each text at which the diff opens.

use std::ops::Range;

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
    let in_step = word_count(expected, skip) == words_before && skip <= lines(expected).count();
    if !in_step && let Some(earlier) = parted_earlier(expected, actual, words_before) {
        return first_difference(rejected, earlier);
    }
    if verdict != Verdict::Pe
        && let Some(place) = reflowed(expected, actual, skip, words_before)
    {
        return Some(place);
    }
    first_difference(rejected, [if in_step { skip } else { lines_holding(expected, words_before) }, skip])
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

/// The lines before the first of so many words that can be no other form of the answer's. A checker
/// that walks a route names its first bad step, though the answer may have had no route at all.
fn parted_earlier(expected: &str, actual: &str, words: usize) -> Option<[usize; 2]> {
    let mut wanted = placed_words(expected);
    placed_words(actual).take(words).find_map(|(got_line, got)| match wanted.next() {
        Some((line, want)) if could_stand_for(&got_line.text[got], &line.text[want.clone()]) => None,
        Some((line, _)) => Some([line.number - 1, got_line.number - 1]),
        None => Some([lines(expected).count(), got_line.number - 1]),
    })
}

/// Whether two words are both numbers, or differ only in their digits or their case.
fn could_stand_for(a: &str, b: &str) -> bool {
    let outline =
        |word| str::bytes(word).filter(|byte| !byte.is_ascii_digit()).map(|byte| byte.to_ascii_lowercase());
    outline(a).eq(outline(b)) || (a.parse::<f64>().is_ok() && b.parse::<f64>().is_ok())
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

/// An output that was rejected, and what the checker said of it.
#[derive(Debug, Clone, Copy)]
pub struct Rejected<'a> {
    pub expected: &'a str,
    pub actual: &'a str,
    /// The first line of `actual` at fault, from 1. Earlier lines are shown as right even where they
    /// differ: they may hold another shortest route, or numbers within the tolerance.
    pub line: Option<usize>,
    /// With `PE` the words are known to be right, so the marks go to the blanks.
    pub verdict: Verdict,
}
