//! Headings, labels and indented pieces of users' text.

use crate::record::SubmissionResult;
use crate::report::phrases::{self, Text};
use crate::report::style::{self, paint};
use crate::text::{escape, escape_line};

pub fn badge(entry: &SubmissionResult) -> String {
    entry.verdict.map_or_else(|| "--".to_owned(), |verdict| verdict.to_string())
}

pub fn labelled(label: &str, text: &str) -> String {
    format!("{} {}\n", paint(style::NOTE, label), escape(text))
}

pub fn heading(text: &str) -> String {
    format!("\n{}\n", paint(style::HEADING, escape_line(text)))
}

/// The start of a user's text, indented, with a remark on what was left out.
pub fn indented(text: phrases::Text, most_lines: usize) -> String {
    let head = phrases::head(text, most_lines, most_lines * 120);
    let mut lines: String =
        head.text.split_terminator('\n').map(|line| format!("  {}\n", escape(line))).collect();
    if text.kept.is_empty() {
        lines += &format!("  {}\n", paint(style::FAINT, "(empty)"));
    }
    if let Some(left_out) = head.left_out {
        lines += &format!("  {}\n", paint(style::FAINT, format_args!("... {left_out}")));
    }
    lines
}

/// A titled, bounded and escaped piece of a user's text.
pub fn block<'a>(title: &str, text: impl Into<Text<'a>>, most_lines: usize) -> String {
    heading(title) + &indented(text.into(), most_lines)
}
