//! An error at a place in a text, and its display in a compiler's manner.

use std::fmt;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::escape_line;

/// How many bytes of the line are kept on each side of the mark, and under it.
const CONTEXT_BYTES: usize = 48;

/// Why a text could not be read, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    message: String,
    line: u64,
    column: usize,
    /// The part of the line around the mark, escaped.
    excerpt: String,
    mark: Range<usize>,
    help: Option<String>,
}

impl ParseError {
    /// An error about the bytes `span` of `text`, which is line number `line`.
    pub(crate) fn new(message: impl Into<String>, line: u64, text: &[u8], span: Range<usize>) -> Self {
        let start = char_start(text, span.start);
        let end = char_start(text, span.end.clamp(start, start + CONTEXT_BYTES));
        let first = char_start(text, start.saturating_sub(CONTEXT_BYTES));
        let last = char_start(text, end + CONTEXT_BYTES);
        let shown = |range: Range<usize>| escape_line(&text[range]);
        let ellipsis = |cut: bool| if cut { "..." } else { "" };

        let before = format!("{}{}", ellipsis(first > 0), shown(first..start));
        let marked = shown(start..end);
        let mark = before.len()..before.len() + marked.len();
        let excerpt = format!("{before}{marked}{}{}", shown(end..last), ellipsis(last < text.len()));
        let column = 1 + String::from_utf8_lossy(&text[..start]).chars().count();
        Self(Box::new(Details { message: message.into(), line, column, excerpt, mark, help: None }))
    }

    /// The same place with another message.
    pub(crate) fn with_message(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }

    /// Adds the next step for the user to take.
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line, counting from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column in characters, counting from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The error as a compiler would print it: the message, the place within `file`, and the line
    /// with a mark under that place. With `colour` it holds ANSI styles. No line feed ends it.
    pub fn render(&self, file: &str, colour: bool) -> String {
        let Details { message, line, column, excerpt, mark, help } = &*self.0;
        let style = |wanted: Style| if colour { wanted.bold() } else { Style::new() };
        let (red, blue) =
            (style(AnsiColor::BrightRed.on_default()), style(AnsiColor::BrightBlue.on_default()));
        let (bold, file) = (style(Style::new()), escape_line(file));
        let gutter = " ".repeat(line.to_string().len());
        let indent = " ".repeat(excerpt[..mark.start].width());
        let carets = "^".repeat(excerpt[mark.clone()].width().max(1));
        let mut lines = vec![
            format!("{red}error{red}{bold}: {message}{bold}"),
            format!("{gutter}{blue}-->{blue} {file}:{line}:{column}"),
            format!("{gutter} {blue}|{blue}"),
            format!("{blue}{line} |{blue} {excerpt}"),
            format!("{gutter} {blue}|{blue} {indent}{red}{carets}{red}"),
        ];
        lines.extend(help.iter().map(|help| format!("{gutter} {blue}={blue} {bold}help{bold}: {help}")));
        lines.join("\n")
    }
}

/// The start of the character that holds byte `at`, or the end of `text` if that comes first.
fn char_start(text: &[u8], at: usize) -> usize {
    let at = at.min(text.len());
    let continues = |i: &usize| text.get(*i).is_some_and(|byte| byte & 0xc0 == 0x80);
    let lead = (at.saturating_sub(3)..=at).rev().find(|i| !continues(i));
    lead.filter(|&i| i == at || text[i] >= 0xc0).unwrap_or(at)
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.0.line, self.0.column, self.0.message)
    }
}

impl std::error::Error for ParseError {}
