//! Decides which parts of two differing lines to mark.

use std::iter;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::record::Verdict;
use crate::text::is_space;

/// Words of each line that are aligned, from the first that differs. More could not be shown.
const WINDOW: usize = 64;
/// In a longer word, such as a string of moves, only the differing letters are marked.
const LONG_WORD: usize = 24;

/// Byte ranges of one line, in order.
#[derive(Debug, Default)]
pub struct Marked {
    pub ranges: Vec<Range<usize>>,
    /// The byte that must be in view if the line is cut.
    pub focus: usize,
}

#[derive(Debug, Default)]
pub struct Marks {
    pub expected: Marked,
    pub actual: Marked,
}

type Pair = [Range<usize>; 2];

impl Marks {
    pub fn only(pair: Pair) -> Self {
        Self::of(&[pair], 0)
    }

    fn of(pairs: &[Pair], focus: usize) -> Self {
        let [expected, actual] = [0, 1].map(|side| Marked {
            ranges: pairs.iter().map(|pair| pair[side].clone()).filter(|range| !range.is_empty()).collect(),
            focus: pairs.get(focus).map_or(0, |pair| pair[side].start),
        });
        Self { expected, actual }
    }
}

/// The runs of a line between ASCII blanks. A no-break space is part of a word, as it is to a checker.
pub fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = 0;
    iter::from_fn(move || {
        let start = rest + line[rest..].bytes().position(|byte| !is_space(byte))?;
        let length = line[start..].bytes().position(is_space);
        rest = length.map_or(line.len(), |length| start + length);
        Some(start..rest)
    })
}

/// Marks the words that differ, or the blanks if the words are the same or known to be right.
pub fn mark(expected: &str, actual: &str, verdict: Verdict) -> Marks {
    let lines = [expected, actual];
    let words = lines.map(|line| words(line).collect::<Vec<_>>());
    if words[0].len() != words[1].len() {
        let mut marks = Marks::of(&aligned(lines, &words), 0);
        // Where one line just ends, the other's focus lies a blank further on, and they would be cut askew.
        match [marks.expected.focus, marks.actual.focus] {
            [end, next] if end + 1 == next && actual.is_char_boundary(end) => marks.actual.focus = end,
            [next, end] if end + 1 == next && expected.is_char_boundary(end) => marks.expected.focus = end,
            _ => {}
        }
        return marks;
    }
    let pairs = differing(lines, &words);
    if pairs.is_empty() || verdict == Verdict::Pe {
        let mut gaps = differing(lines, &[0, 1].map(|side| gaps(lines[side], &words[side])));
        // Blanks at the end are the fault only if no others differ.
        if gaps.len() > 1 {
            gaps.retain(|[gap, _]| gap.end < expected.len());
        }
        return Marks::of(&gaps, 0);
    }
    let error = |[a, b]: &Pair| error(&expected[a.clone()], &actual[b.clone()]);
    let worst = worst_error(expected, actual);
    let pairs: Vec<_> = pairs.into_iter().filter(|pair| !is_negligible(error(pair), worst)).collect();
    let focus = pairs.iter().position(|pair| error(pair) == worst).unwrap_or(0);
    Marks::of(&pairs.into_iter().map(|pair| narrowed(lines, pair)).collect::<Vec<_>>(), focus)
}

/// Whether two lines have the same blanks, whatever their words.
pub fn spaced_alike(a: &str, b: &str) -> bool {
    let blanks = |line| {
        str::split(line, |letter: char| !u8::try_from(letter).is_ok_and(is_space))
            .filter(|gap| !gap.is_empty())
    };
    blanks(a).eq(blanks(b))
}

/// The greatest error among the words of two lines.
pub fn worst_error(expected: &str, actual: &str) -> f64 {
    if words(expected).count() != words(actual).count() {
        return 1.0;
    }
    let pairs = words(expected).zip(words(actual)).map(|(a, b)| (&expected[a], &actual[b]));
    pairs.filter(|(a, b)| a != b).map(|(a, b)| error(a, b)).fold(0.0, f64::max)
}

/// An error far less than the one for which the output was rejected is most likely within a tolerance.
pub fn is_negligible(error: f64, fault: f64) -> bool {
    error * 100.0 < fault
}

fn differing(lines: [&str; 2], pieces: &[Vec<Range<usize>>; 2]) -> Vec<Pair> {
    let pairs = pieces[0].iter().zip(&pieces[1]).map(|(a, b)| [a.clone(), b.clone()]);
    pairs.filter(|[a, b]| lines[0][a.clone()] != lines[1][b.clone()]).collect()
}

/// The blanks before, between and after the words.
fn gaps(line: &str, words: &[Range<usize>]) -> Vec<Range<usize>> {
    let starts = iter::once(0).chain(words.iter().map(|word| word.end));
    let ends = words.iter().map(|word| word.start).chain([line.len()]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// The stretches that differ between lines of unequally many words.
fn aligned(lines: [&str; 2], words: &[Vec<Range<usize>>; 2]) -> Vec<Pair> {
    let texts = [0, 1].map(|side| words[side].iter().map(move |word| &lines[side][word.clone()]));
    let same = texts[0].clone().zip(texts[1].clone()).take_while(|(a, b)| a == b).count();
    let [old, new] = texts.map(|texts| texts.skip(same).take(WINDOW).collect::<Vec<_>>());
    let bytes = |side: usize, run: Range<usize>| {
        let start = words[side].get(same + run.start).map_or(lines[side].len(), |word| word.start);
        start..if run.is_empty() { start } else { words[side][same + run.end - 1].end }
    };
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    let changes = operations.iter().filter(|operation| operation.tag() != DiffTag::Equal);
    let mut runs: Vec<Pair> = changes.map(|change| [change.old_range(), change.new_range()]).collect();
    // Words recur, as the stops of a route do, so a match may be by chance. Unless one insertion
    // explains it all, the word at which the lines part is marked in both.
    if runs.len() > 1 && runs[0].iter().any(Range::is_empty) {
        let first = runs.remove(0);
        runs[0] = [0, 1].map(|side| first[side].start..runs[0][side].end);
    }
    runs.into_iter().map(|[old, new]| narrowed(lines, [bytes(0, old), bytes(1, new)])).collect()
}

/// How far apart two differing words are, from 0 to 1: less than 1 only for decimal fractions.
fn error(expected: &str, actual: &str) -> f64 {
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        // `min` drops the NaN that an infinity would give.
        (Ok(a), Ok(b)) if expected.contains('.') || actual.contains('.') => {
            ((a - b).abs() / a.abs().max(1.0)).min(1.0)
        }
        _ => 1.0,
    }
}

/// Drops what two long words have in common at either end.
fn narrowed(lines: [&str; 2], pair: Pair) -> Pair {
    let [a, b] = [0, 1].map(|side| &lines[side][pair[side].clone()]);
    if [a, b].iter().all(|text| words(text).all(|word| word.len() <= LONG_WORD)) {
        return pair;
    }
    let front = common_bytes(a.chars(), b.chars());
    let back = common_bytes(a[front..].chars().rev(), b[front..].chars().rev());
    pair.map(|range| range.start + front..range.end - back)
}

fn common_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
}
