//! Splits a saved file into lines, whatever its encoding and line ends, in bounded memory.

use std::io::{self, Read};
use std::ops::Range;

use super::decode::{Decoder, End};
use super::deviation::Severity::Layout;
use super::deviation::{Deviation, DeviationLog};
use super::limits::CTRL_Z;
use super::{ParseError, spaces};

static CRLF: Deviation = Deviation::new(Layout, "a Windows line end (CR LF)", "read as LF", "LF alone");
static CR: Deviation = Deviation::new(Layout, "a line end of CR alone", "read as LF", "LF");
static UNENDED: Deviation = Deviation::new(Layout, "no line end after the last line", "added", "LF");

/// The longest line end: CR CR LF, which a file gets from being converted for Windows twice.
const LONGEST_END: usize = 3;

/// The lines of a stream, without their ends and with plain spaces for odd ones.
pub struct Lines<R> {
    decoder: Decoder<R>,
    buffer: Vec<u8>,
    /// Whether `buffer` is known to be ASCII, so that no line of it has to be searched for odd spaces.
    ascii: bool,
    current: Range<usize>,
    /// Where the line after the current one starts.
    next: usize,
    number: u64,
    max_len: usize,
    /// An error has been returned, and nothing can be read after it.
    broken: bool,
}

impl<R: Read> Lines<R> {
    /// Lines of more than `max_len` bytes are refused.
    pub fn new(input: R, max_len: usize) -> Self {
        let decoder = Decoder::new(input);
        Self {
            decoder,
            buffer: Vec::new(),
            ascii: true,
            current: 0..0,
            next: 0,
            number: 0,
            max_len,
            broken: false,
        }
    }

    /// The current line.
    pub fn text(&self) -> &[u8] {
        &self.buffer[self.current.clone()]
    }

    /// The number of the current line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn is_broken(&self) -> bool {
        self.broken
    }

    /// The error that ended the stream early, if one did. Whatever was read last may be cut short.
    pub fn take_io_error(&mut self) -> Option<io::Error> {
        let End::Failed(error) = self.decoder.end.take_if(|end| matches!(end, End::Failed(_)))? else {
            return None;
        };
        self.decoder.end = Some(End::Complete);
        Some(error)
    }

    /// Moves to the next line, and says whether there is one.
    #[inline(always)]
    pub fn advance(&mut self, log: &mut DeviationLog) -> Result<bool, ParseError> {
        let rest = &self.buffer[self.next..];
        match memchr::memchr2(b'\n', b'\r', rest) {
            Some(len) if rest[len] == b'\n' && self.ascii && len <= self.max_len => {
                self.current = self.next..self.next + len;
                self.next += len + 1;
                self.number += 1;
                Ok(true)
            }
            found => {
                self.advance_with_care(found.unwrap_or(rest.len()), log).inspect_err(|_| self.broken = true)
            }
        }
    }

    /// As `advance`, for any line. Its first `len` bytes are known to hold no line end.
    #[inline(never)]
    fn advance_with_care(&mut self, len: usize, log: &mut DeviationLog) -> Result<bool, ParseError> {
        let len = self.read_line(len);
        if self.number == 0
            && let Some(deviation) = self.decoder.deviation
        {
            log.record(deviation, 1, &self.buffer[..len], 0..0);
        }
        let (text, after) = self.buffer[self.next..].split_at(len);
        let number = self.number + 1;
        if len > self.max_len {
            let message = format!("this line is longer than the limit of {} MiB", self.max_len >> 20);
            return Err(ParseError::new(message, number, text, 0..0));
        }
        let (end_len, deviation) = match after {
            [b'\n', ..] => (1, None),
            [b'\r', b'\n', ..] => (2, Some(&CRLF)),
            [b'\r', b'\r', b'\n', ..] => (3, Some(&CRLF)),
            [_, ..] => (1, Some(&CR)),
            [] => {
                self.check_end(number, text)?;
                if text.is_empty() {
                    return Ok(false);
                }
                // A closing Ctrl-Z is a deviation of its own, and needs no line end.
                (0, text.iter().any(|&byte| byte != CTRL_Z).then_some(&UNENDED))
            }
        };
        if let Some(deviation) = deviation {
            log.record(deviation, number, text, len..len);
        }
        let text = &mut self.buffer[self.next..][..len];
        let kept = if self.ascii || text.is_ascii() {
            len
        } else {
            spaces::flatten(text, |deviation, text, span| log.record(deviation, number, text, span))
        };
        self.current = self.next..self.next + kept;
        self.next += len + end_len;
        self.number = number;
        Ok(true)
    }

    /// Reads until the next line and its end are in the buffer, or the line is too long, or the
    /// stream is over. Returns the length of the line, of which `len` bytes have been searched.
    fn read_line(&mut self, mut len: usize) -> usize {
        loop {
            let rest = &self.buffer[self.next + len..];
            let more = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let after = &rest[more..];
            len += more;
            let ended = after.len() >= LONGEST_END || after.contains(&b'\n');
            if ended || len > self.max_len || self.decoder.end.is_some() {
                return len;
            }
            if self.next > 0 {
                self.buffer.drain(..self.next);
                (self.next, self.current) = (0, 0..0);
                self.ascii = self.buffer.is_ascii();
            }
            let old_len = self.buffer.len();
            self.decoder.read_into(&mut self.buffer);
            self.ascii &= self.buffer[old_len..].is_ascii();
        }
    }

    /// Fails if the stream ended, after `text` on line `number`, because it could not be decoded.
    fn check_end(&self, number: u64, text: &[u8]) -> Result<(), ParseError> {
        let message = match self.decoder.end {
            Some(End::Foreign(what)) => format!("this file is {what}"),
            Some(End::BrokenUtf16) => "this UTF-16 text is damaged or cut short".into(),
            _ => return Ok(()),
        };
        let error = ParseError::new(message, number, text, text.len()..text.len());
        Err(error.with_help("save the text in a plain file, as ASCII or UTF-8"))
    }
}
