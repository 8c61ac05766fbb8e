//! Turns one line into spans that are safe to print, fit a row, and show what cannot be seen.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::words::Marked;
use crate::text::escape_line;

/// Columns for a line's text. With the gutter, a row fits 80.
const WIDTH: usize = 62;
/// Columns kept before the difference when the start of a line is cut.
const LEAD: usize = 20;

/// A run of text that is shown in one way.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Span {
    pub text: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Plain,
    /// It differs from the other text.
    Marked,
    /// Our words, and no part of the line.
    Aside,
}

pub struct Excerpt {
    pub spans: Vec<Span>,
    /// Where it begins, from 1, if the start of the line was cut.
    pub first_column: Option<usize>,
}

/// Where an excerpt begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    OfLine,
    BeforeFocus,
}

/// Whether the focus would be out of view, or too near the edge, if the line were shown from its start.
pub fn hides_focus(line: &str, marked: &Marked) -> bool {
    let line = worth_showing(line, marked);
    let fits = |text: &str, room: usize| {
        let mut costs = text.char_indices().map(|(at, letter)| cost(&glyph(line, at, letter, marked)));
        costs.try_fold(room, usize::checked_sub).is_some()
    };
    !fits(line, WIDTH) && !fits(&line[..marked.focus], 2 * LEAD)
}

/// As much of `line` as fits a row.
pub fn of(line: &str, marked: &Marked, start: Start) -> Excerpt {
    if line.is_empty() {
        return Excerpt { spans: vec![aside("(empty line)")], first_column: None };
    }
    let line = worth_showing(line, marked);
    let glyph = |(at, letter)| glyph(line, at, letter, marked);
    let lead = line[..marked.focus].char_indices().rev().scan(LEAD, |room, letter| {
        *room = room.checked_sub(cost(&glyph(letter)))?;
        Some(letter.0)
    });
    let start = match start {
        Start::OfLine => 0,
        Start::BeforeFocus => lead.last().unwrap_or(marked.focus),
    };

    let mut spans = if start > 0 { vec![aside("…")] } else { Vec::new() };
    let mut room = WIDTH - spans.len();
    for (at, letter) in line[start..].char_indices() {
        let next = glyph((start + at, letter));
        let Some(left) = room.checked_sub(cost(&next)) else {
            spans.push(aside("…"));
            break;
        };
        room = left;
        match spans.last_mut() {
            Some(last) if last.kind == next.kind => last.text += &next.text,
            _ => spans.push(next),
        }
    }
    Excerpt { spans, first_column: (start > 0).then(|| line[..start].chars().count() + 1) }
}

/// Blanks at the end would only distract from a difference elsewhere, unless there is nothing else.
fn worth_showing<'a>(line: &'a str, marked: &Marked) -> &'a str {
    let marked_end = marked.ranges.last().map_or(0, |range| range.end);
    match line.trim_ascii_end().len().max(marked_end).max(marked.focus) {
        0 => line,
        end => &line[..end],
    }
}

/// A combining mark takes no column, but is charged one so that a row's size is bounded.
fn cost(glyph: &Span) -> usize {
    glyph.text.width().max(1)
}

/// How the character at byte `at` is shown.
fn glyph(line: &str, at: usize, letter: char, marked: &Marked) -> Span {
    let next = marked.ranges.partition_point(|range| range.end <= at);
    let within = marked.ranges.get(next).filter(|range| range.start <= at);
    // One space between two marked words joins them into one mark.
    let joins = letter == ' '
        && next > 0
        && marked.ranges[next - 1].end == at
        && marked.ranges.get(next).is_some_and(|range| range.start == at + 1);
    let among_blanks = || line[within.cloned().unwrap_or(0..line.len())].trim_ascii_start().is_empty();
    let text = match letter {
        ' ' if among_blanks() => "·".to_owned(),
        ' ' => " ".to_owned(),
        _ if letter.is_control() => escape_line(letter.to_string()),
        _ if letter.is_whitespace() || (within.is_some() && letter.width() == Some(0)) => {
            letter.escape_unicode().to_string()
        }
        _ => escape_line(letter.to_string()),
    };
    Span { text, kind: if within.is_some() || joins { Kind::Marked } else { Kind::Plain } }
}

fn aside(text: &str) -> Span {
    Span { text: text.to_owned(), kind: Kind::Aside }
}
