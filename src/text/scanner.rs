//! Hands a parser the lines of a test that have anything on them, and keeps track of their places.

use std::io::{self, Read};
use std::ops::Range;

use super::deviation::Severity::Layout;
use super::deviation::{Deviation, DeviationLog, Strictness};
use super::limits::{CTRL_Z, MAX_LINE_BYTES};
use super::lines::Lines;
use super::{ParseError, is_space, quote, run_of};

pub(super) static END_MARK: Deviation = Deviation::new(Layout, "a closing Ctrl-Z", "skipped", "nothing");
static BLANK_LINE: Deviation = Deviation::new(Layout, "a blank line", "skipped", "none");
static INDENTED: Deviation = Deviation::new(Layout, "indentation", "skipped", "none");
static TRAILING: Deviation = Deviation::new(Layout, "blanks at the end of a line", "skipped", "none");

/// The lines of a built-in problem's test.
pub struct Scanner<R> {
    lines: Lines<R>,
    pub log: DeviationLog,
    /// The part of the current line that was handed out.
    span: Range<usize>,
    /// Whether `span` is to be handed out again.
    unread: bool,
}

/// The text of a line, which is never empty and has no blank at either end.
pub struct Line<'a> {
    pub text: &'a [u8],
    pub number: u64,
    /// The line as the file has it, in which `text` starts at `offset`.
    whole: &'a [u8],
    offset: usize,
    log: &'a mut DeviationLog,
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R, reading: Strictness) -> Self {
        Self {
            lines: Lines::new(input, MAX_LINE_BYTES),
            log: DeviationLog::new(reading),
            span: 0..0,
            unread: false,
        }
    }

    /// The next line that is not blank.
    #[inline(always)]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ParseError> {
        while !std::mem::take(&mut self.unread) {
            if !self.lines.advance(&mut self.log)? {
                self.span = 0..0;
                return Ok(None);
            }
            let text = self.lines.text();
            self.span = match text {
                [b'!'..=0xff] | [b'!'..=0xff, .., b'!'..=0xff] => 0..text.len(),
                _ => trim(text, self.lines.number(), &mut self.log),
            };
            if !self.span.is_empty() {
                break;
            }
        }
        let (whole, number) = (self.lines.text(), self.lines.number());
        Ok(Some(Line {
            text: &whole[self.span.clone()],
            number,
            whole,
            offset: self.span.start,
            log: &mut self.log,
        }))
    }

    /// Makes what is left of the last line, after its first `used` bytes, the next line.
    pub fn unread(&mut self, used: usize) {
        let rest = &self.lines.text()[self.span.start + used..self.span.end];
        self.span.start += used + run_of(rest, is_space);
        self.unread = !self.span.is_empty();
    }

    /// An earlier line, from a copy that the parser kept, in order to report on it.
    pub fn earlier<'a>(&'a mut self, number: u64, text: &'a [u8]) -> Line<'a> {
        Line { text, number, whole: text, offset: 0, log: &mut self.log }
    }

    /// The place after the last line, in order to report on it. Its text is empty.
    pub fn end(&mut self) -> Line<'_> {
        self.earlier(self.lines.number() + 1, b"")
    }

    /// Whether the last error was one of decoding, after which nothing can be read.
    pub fn is_broken(&self) -> bool {
        self.lines.is_broken()
    }

    /// The error that ended the stream early, if one did. Whatever was read last may be cut short.
    pub fn take_io_error(&mut self) -> Option<io::Error> {
        self.lines.take_io_error()
    }
}

/// The part of `text` between its margins.
#[inline(never)]
fn trim(text: &[u8], number: u64, log: &mut DeviationLog) -> Range<usize> {
    let is_margin = |byte: u8| is_space(byte) || byte == CTRL_Z;
    let start = run_of(text, is_margin);
    let end = text.iter().rposition(|&byte| !is_margin(byte)).map_or(start, |last| last + 1);
    let mut report = |deviation, margin: Range<usize>| {
        if text[margin.clone()].contains(&CTRL_Z) {
            log.record(&END_MARK, number, text, margin.start..margin.start);
        } else if !margin.is_empty() || text.is_empty() {
            log.record(deviation, number, text, margin);
        }
    };
    if start == end {
        report(&BLANK_LINE, 0..start);
    } else {
        report(&INDENTED, 0..start);
        report(&TRAILING, end..text.len());
    }
    start..end
}

impl Line<'_> {
    /// The span of all its text.
    pub fn all(&self) -> Range<usize> {
        0..self.text.len()
    }

    /// The span from `start` to the next blank.
    pub fn word_at(&self, start: usize) -> Range<usize> {
        start..start + run_of(&self.text[start..], |byte| !is_space(byte))
    }

    /// The span of the character that starts at `start`.
    pub fn char_at(&self, start: usize) -> Range<usize> {
        let rest = &self.text[start..self.text.len().min(start + 4)];
        let first = rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        start..start + first.map_or(rest.len().min(1), char::len_utf8)
    }

    /// Records a deviation in the bytes `span` of its text.
    pub fn deviation(&mut self, deviation: &'static Deviation, span: Range<usize>) {
        self.log.record(deviation, self.number, self.whole, self.offset + span.start..self.offset + span.end);
    }

    /// An error in the bytes `span` of its text.
    #[cold]
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> ParseError {
        ParseError::new(message, self.number, self.whole, self.offset + span.start..self.offset + span.end)
    }

    /// The error of finding `span` where `what` should be.
    #[cold]
    pub fn expected(&self, what: &str, span: Range<usize>) -> ParseError {
        let found = match &self.text[span.clone()] {
            [] if self.text.is_empty() => "the end of the file".into(),
            [] if span.start == self.text.len() => "the end of the line".into(),
            [] => "nothing".into(),
            found => quote(found),
        };
        self.error(span, format!("expected {what}, found {found}"))
    }
}
