//! Holds an output to the one right answer.
//!
//! Both texts are walked as words with gaps between them. A word that differs makes the output
//! wrong; a gap that differs, in a way that the mode minds, makes it misspaced.

use super::escape::quote;
use super::spaces::words;
use super::{Comparison, Judgement, Mismatch, Mode, count, is_space, run_of};

/// Says whether `output` agrees with `answer`. It needs no memory beyond the two texts.
pub fn compare(answer: &[u8], output: &[u8], how: &Comparison) -> Judgement {
    compare_by_instance(answer, output, how, |_| None)
}

/// As [`compare`], where `instance_at` gives the instance that a line of the answer, from 1, belongs to.
pub fn compare_by_instance(
    answer: &[u8],
    output: &[u8],
    how: &Comparison,
    instance_at: impl Fn(usize) -> Option<usize>,
) -> Judgement {
    if answer == output {
        return Judgement::Right;
    }
    let by_tokens = Comparison { mode: Mode::Tokens, ..*how };
    match how.mode {
        Mode::FirstLine => return compare(first_line(answer), first_line(output), &by_tokens),
        Mode::Unordered => return compare_unordered(answer, output, &by_tokens),
        _ => {}
    }
    let mismatch = |difference: Difference| Mismatch {
        message: difference.message,
        line: Some(difference.output_line),
        instance: instance_at(difference.answer_line),
    };
    let (mut expected, mut actual) = (Piece::first(answer), Piece::first(output));
    let mut misspaced = None;
    loop {
        if !same_word(expected.word(), actual.word(), how) {
            return Judgement::Wrong(mismatch(Difference::of_words(expected, actual, how.mode)));
        }
        if misspaced.is_none() && !same_gap(expected, actual, how) {
            misspaced = Some(Difference::of_gaps(expected, actual, how.mode));
        }
        if expected.word().is_empty() {
            return misspaced
                .map_or(Judgement::Right, |difference| Judgement::Misspaced(mismatch(difference)));
        }
        (expected, actual) = (expected.next(), actual.next());
    }
}

fn first_line(text: &[u8]) -> &[u8] {
    text.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default()
}

/// Both texts are sorted, numbers by their values, so that lines within a tolerance of each other meet.
fn compare_unordered(answer: &[u8], output: &[u8], how: &Comparison) -> Judgement {
    let key = |word: &[u8]| {
        let value = str::from_utf8(word)
            .ok()
            .and_then(|text| text.parse::<f64>().ok())
            .filter(|_| how.tolerance != Default::default());
        let rank = value
            .map(|value| (value + 0.0).to_bits() as i64)
            .map(|bits| if bits < 0 { bits ^ i64::MAX } else { bits });
        (
            rank,
            if rank.is_some() {
                Vec::new()
            } else if how.ignore_case {
                word.to_ascii_lowercase()
            } else {
                word.to_vec()
            },
        )
    };
    let [wanted, found] = [answer, output].map(|text| {
        let mut lines = Vec::from_iter(
            text.split(|&byte| byte == b'\n').zip(1..).filter(|(line, _)| words(line).next().is_some()),
        );
        lines.sort_by_cached_key(|(line, _)| Vec::from_iter(words(line).map(key)));
        lines
    });
    let is_among = |line: &[u8], others: &[(&[u8], usize)]| {
        others.iter().any(|other| compare(other.0, line, how).mismatch().is_none())
    };
    let differs = |&at: &usize| wanted.get(at).zip(found.get(at)).is_none_or(|(a, b)| !is_among(b.0, &[*a]));
    let Some(at) = (0..wanted.len().max(found.len())).find(differs) else { return Judgement::Right };
    Judgement::Wrong(match (wanted.get(at), found.get(at)) {
        (Some(&(line, _)), own) if own.is_none_or(|own| is_among(own.0, &wanted[at..])) => {
            Mismatch::new(format!("the line {} is missing", quote(line)))
        }
        (_, own) => Mismatch {
            line: own.map(|own| own.1),
            ..Mismatch::new(format!(
                "line {} is not in the answer, or not so often",
                own.map_or(0, |own| own.1)
            ))
        },
    })
}

/// The number, from 1, of the line of `text` that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + breaks(&text[..offset])
}

fn breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// A gap and the word after it. The last piece of a text has an empty word.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a [u8],
    gap_start: usize,
    word_start: usize,
    end: usize,
}

impl<'a> Piece<'a> {
    fn first(text: &'a [u8]) -> Self {
        Self { text, gap_start: 0, word_start: 0, end: 0 }.next()
    }

    fn next(self) -> Self {
        let word_start = self.end + run_of(&self.text[self.end..], is_space);
        let end = word_start + run_of(&self.text[word_start..], |byte| !is_space(byte));
        Self { text: self.text, gap_start: self.end, word_start, end }
    }

    fn gap(self) -> &'a [u8] {
        &self.text[self.gap_start..self.word_start]
    }

    fn word(self) -> &'a [u8] {
        &self.text[self.word_start..self.end]
    }

    /// Whether its word is on the same line as the word before.
    fn continues_line(self) -> bool {
        self.gap_start > 0 && !self.word().is_empty() && !self.gap().contains(&b'\n')
    }

    /// The line on which the gap starts.
    fn gap_line(self) -> usize {
        line_at(self.text, self.gap_start)
    }

    /// The line of its word, or the one after the last word if there is none.
    fn word_line(self) -> usize {
        match self.word() {
            [] => self.gap_line() + usize::from(self.gap_start > 0),
            _ => line_at(self.text, self.word_start),
        }
    }

    /// All that `lines` mode sees of the gap: its line breaks, and the blanks before the word.
    fn layout(self) -> (usize, &'a [u8]) {
        let gap = self.gap();
        if self.continues_line() {
            return (0, gap);
        }
        let indent = gap.rsplit(|&byte| byte == b'\n').next().unwrap_or(gap);
        (breaks(gap), &indent[run_of(indent, |byte| byte == b'\r')..])
    }
}

pub(super) fn same_word(expected: &[u8], actual: &[u8], how: &Comparison) -> bool {
    let is_integer = |word: &[u8]| word.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-');
    expected == actual
        || how.mode != Mode::Exact
            && (how.ignore_case && expected.eq_ignore_ascii_case(actual)
                || !(how.exact_integers && is_integer(expected) && is_integer(actual))
                    && how.tolerance.admits(expected, actual))
}

fn same_gap(expected: Piece, actual: Piece, how: &Comparison) -> bool {
    match how.mode {
        Mode::Tokens if !how.same_spacing => true,
        _ if expected.gap() == actual.gap() => true,
        Mode::Lines => expected.word().is_empty() || expected.layout() == actual.layout(),
        _ => false,
    }
}

struct Difference {
    message: String,
    answer_line: usize,
    output_line: usize,
}

impl Difference {
    fn of_words(expected: Piece, actual: Piece, mode: Mode) -> Self {
        let (mut answer_line, mut output_line) = (expected.word_line(), actual.word_line());
        let ends = |piece: Piece| piece.word().is_empty();
        // A line with a word too few or too many is at fault itself, and not the line after it.
        let uneven = expected.continues_line() != actual.continues_line();
        let lines =
            |piece: Piece| count(line_at(piece.text, piece.text.trim_ascii_end().len()) as u64, "line");
        let message = if uneven && (mode != Mode::Tokens || ends(expected)) {
            (answer_line, output_line) = (expected.gap_line(), actual.gap_line());
            format!("line {output_line} differs")
        } else if ends(actual) && actual.gap_start == 0 {
            "there is no output".into()
        } else if ends(actual) && uneven {
            output_line = actual.gap_line();
            format!("the output ends too soon, on line {output_line}")
        } else if ends(actual) {
            format!("the output ends after {}, but the answer has {}", lines(actual), lines(expected))
        } else if ends(expected) {
            format!("line {output_line} comes after the end of the answer")
        } else {
            format!("line {output_line} differs")
        };
        Self { message, answer_line, output_line }
    }

    fn of_gaps(expected: Piece, actual: Piece, mode: Mode) -> Self {
        let (wanted, found) = (expected.gap(), actual.gap());
        let shared_breaks = if mode == Mode::Lines {
            breaks(wanted).min(breaks(found))
        } else {
            breaks(&found[..wanted.iter().zip(found).take_while(|(a, b)| a == b).count()])
        };
        let output_line = actual.gap_line() + shared_breaks;
        let what = if breaks(wanted) == breaks(found) { "spacing" } else { "line breaks" };
        let message = format!("line {output_line} differs only in {what}");
        Self { message, answer_line: expected.gap_line() + shared_breaks, output_line }
    }
}
