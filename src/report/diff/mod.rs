//! A diff as lines of text, which read the same without colour.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::record::diff::{Diff, Kind, Row, Side, Span};
use crate::report::style::{self, FAINT};
use crate::text::escape_line;

/// The diff for a terminal, with ANSI styles. Every line ends with a newline.
pub fn render(diff: &Diff) -> String {
    // A stored report may have been edited.
    lay_out(diff, |style, text| style::paint(style, escape_line(text)))
}

/// The same without styles.
pub fn render_plain(diff: &Diff) -> String {
    lay_out(diff, |_, text| text.to_owned())
}

/// `paint` may dress each piece in the style that it is given.
fn lay_out(diff: &Diff, paint: impl Fn(Style, &str) -> String) -> String {
    let digits = diff.rows.iter().filter_map(number).max().unwrap_or(0).to_string().len();
    let gutter = |label: &str, number: &str| format!("{label:8} {number:>digits$} ");
    let mut text = String::new();
    for row in &diff.rows {
        match row {
            Row::Note(note) => text += &paint(FAINT, &format!("{}┊ {note}", gutter("", ""))),
            Row::Line { side, number, spans } => {
                text += &paint(colour(*side), &gutter(side.label(), &number.to_string()));
                text += &paint(FAINT, "│ ");
                text.extend(spans.iter().map(|span| paint(span_style(*side, span.kind), &span.text)));
                if let Some(carets) = carets(spans) {
                    text += &format!("\n{}{}", gutter("", ""), paint(FAINT, "│ "));
                    text += &paint(colour(*side).bold(), &carets);
                }
            }
        }
        text.push('\n');
    }
    text
}

fn number(row: &Row) -> Option<usize> {
    match row {
        Row::Line { number, .. } => Some(*number),
        Row::Note(_) => None,
    }
}

fn colour(side: Side) -> Style {
    match side {
        Side::Context => Style::new(),
        Side::Expected => AnsiColor::Green.on_default(),
        Side::Actual => AnsiColor::Red.on_default(),
    }
}

fn span_style(side: Side, kind: Kind) -> Style {
    match kind {
        Kind::Plain => Style::new(),
        Kind::Marked => colour(side).bold(),
        Kind::Aside => FAINT,
    }
}

/// A row of `^` under the marked spans, so that the marks survive without colour.
fn carets(spans: &[Span]) -> Option<String> {
    let last = spans.iter().rposition(|span| span.kind == Kind::Marked)?;
    let under = |span: &Span| if span.kind == Kind::Marked { "^" } else { " " }.repeat(span.text.width());
    Some(spans[..=last].iter().map(under).collect())
}

#[cfg(test)]
mod tests;
