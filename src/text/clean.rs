//! The clean form of any problem's test or answer.

use super::deviation::{DeviationLog, Strictness};
use super::limits::{CTRL_Z, MAX_TEST_BYTES};
use super::lines::Lines;
use super::scanner::END_MARK;
use super::{ParseError, is_space};

/// A saved file in the form in which a program expects it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cleaned {
    pub bytes: Vec<u8>,
    /// What was skipped or assumed, each once, without the file's name.
    pub notes: Vec<String>,
}

/// Undoes what saving or pasting did to a file: its encoding, byte-order mark, line ends, closing
/// Ctrl-Z, missing last line end and odd spaces. Blank lines, tabs and indentation could be data in
/// a problem that is not known, so they stay.
pub fn clean(saved: &[u8]) -> Result<Cleaned, ParseError> {
    check_size(saved)?;
    let mut log = DeviationLog::new(Strictness::Lenient);
    let mut lines = Lines::new(saved, usize::MAX);
    let mut bytes = Vec::with_capacity(saved.len() + 1);
    while lines.advance(&mut log)? {
        bytes.extend_from_slice(lines.text());
        bytes.push(b'\n');
    }

    let text_len =
        bytes.iter().rposition(|&byte| !is_space(byte) && byte != CTRL_Z).map_or(0, |last| last + 1);
    if let Some(mark) = memchr::memchr(CTRL_Z, &bytes[text_len..]) {
        bytes.truncate(text_len + mark);
        log.record(&END_MARK, 1 + memchr::memchr_iter(b'\n', &bytes).count() as u64, b"", 0..0);
        if bytes.last().is_some_and(|&last| last != b'\n') {
            bytes.push(b'\n');
        }
    }
    Ok(Cleaned { bytes, notes: log.remarks(|_| false).notes })
}

/// Refuses a test or an answer that is too large to be held in memory.
pub fn check_size(bytes: &[u8]) -> Result<(), ParseError> {
    if bytes.len() <= MAX_TEST_BYTES {
        return Ok(());
    }
    let message = format!("this file is larger than the limit of {} MiB", MAX_TEST_BYTES >> 20);
    Err(ParseError::new(message, 1, b"", 0..0).with_help("split it into several tests"))
}
