//! The spaces that web pages and input methods put where a plain one was meant.

use std::ops::Range;

use super::deviation::{Deviation, Severity::Layout};

static ODD_SPACE: Deviation =
    Deviation::new(Layout, "a no-break or full-width space", "read as a plain one", "a plain space or none");
static ZERO_WIDTH: Deviation = Deviation::new(Layout, "an invisible character", "skipped", "plain ASCII");

/// White space as the C library and the problem package format have it.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The words of `text`, between any white space.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}

/// The length of the run of bytes that starts `text` and passes `test`.
pub fn run_of(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !test(byte)).unwrap_or(text.len())
}

/// Rewrites `line` in place with plain spaces for odd ones and without invisible characters, and
/// returns its new length. `report` gets each change, with the line and the place before any is made.
pub fn flatten(line: &mut [u8], mut report: impl FnMut(&'static Deviation, &[u8], Range<usize>)) -> usize {
    let recognise = if str::from_utf8(line).is_ok() {
        in_utf8
    } else if is_legacy_spaced(line) {
        in_legacy_encoding
    } else {
        return line.len();
    };
    let mut at = 0;
    while at < line.len() {
        let odd = recognise(&line[at..]).inspect(|(deviation, _)| report(deviation, line, at..at));
        at += odd.map_or(1, |(_, len)| len);
    }
    let (mut read, mut written) = (0, 0);
    while read < line.len() {
        let (kept, len) = match recognise(&line[read..]) {
            Some((deviation, len)) => (std::ptr::eq(deviation, &ODD_SPACE).then_some(b' '), len),
            None => (Some(line[read]), 1),
        };
        if let Some(byte) = kept {
            line[written] = byte;
            written += 1;
        }
        read += len;
    }
    written
}

/// The odd character that starts `text`, and its length. Joiners are not among them, since they
/// are part of the spelling in some scripts.
fn in_utf8(text: &[u8]) -> Option<(&'static Deviation, usize)> {
    match text {
        [0xc2, 0xa0, ..] => Some((&ODD_SPACE, 2)),
        // U+2000 to U+200A, U+202F, U+205F and U+3000.
        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] | [0xe2, 0x81, 0x9f, ..] | [0xe3, 0x80, 0x80, ..] => {
            Some((&ODD_SPACE, 3))
        }
        // U+200B, U+200E, U+200F, U+2060 and U+FEFF.
        [0xe2, 0x80, 0x8b | 0x8e | 0x8f, ..] | [0xe2, 0x81, 0xa0, ..] | [0xef, 0xbb, 0xbf, ..] => {
            Some((&ZERO_WIDTH, 3))
        }
        _ => None,
    }
}

/// The no-break space of Latin-1, or the full-width one of GBK, EUC-JP and EUC-KR.
fn in_legacy_encoding(text: &[u8]) -> Option<(&'static Deviation, usize)> {
    match text {
        [0xa0, ..] => Some((&ODD_SPACE, 1)),
        [0xa1, 0xa1, ..] => Some((&ODD_SPACE, 2)),
        _ => None,
    }
}

/// Whether all that is not ASCII is such spaces. Among other bytes they could be halves of letters.
fn is_legacy_spaced(mut line: &[u8]) -> bool {
    loop {
        line = &line[run_of(line, |byte| byte.is_ascii())..];
        match in_legacy_encoding(line) {
            Some((_, len)) => line = &line[len..],
            None => return line.is_empty(),
        }
    }
}
