//! Cleaning the files of a problem whose format is not known.
//!
//! A no-break or full-width space is usually left by pasting, but it can be data. Taking data for
//! dirt would fail a right program, so the doubtful cases keep theirs.

use crate::text::{self, Cleaned, ParseError};

/// A file that a person saved. Its odd spaces stay if it has other text beyond ASCII.
pub fn clean_saved(saved: &[u8]) -> Result<Cleaned, ParseError> {
    let cleaned = text::clean(saved)?;
    match with_odd_spaces(saved, &cleaned.bytes) {
        Some(bytes) if !cleaned.bytes.is_ascii() => Ok(Cleaned { bytes, notes: Vec::new() }),
        _ => Ok(cleaned),
    }
}

/// What a program printed. Nobody pasted it, so its odd spaces stay, as does what is not text.
pub fn clean_printed(printed: Vec<u8>) -> Vec<u8> {
    match text::clean(&printed) {
        Ok(cleaned) => with_odd_spaces(&printed, &cleaned.bytes).unwrap_or(cleaned.bytes),
        Err(_) => printed,
    }
}

/// The text with only its mark and its line ends mended, if cleaning took odd spaces from it.
pub fn with_odd_spaces(original: &[u8], cleaned: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(original).ok()?.trim_start_matches('\u{feff}');
    let beyond_ascii = |bytes: &[u8]| bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let had_some = !text.is_ascii() && beyond_ascii(text.as_bytes()) > beyond_ascii(cleaned);
    had_some.then(|| text.lines().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_spaces_go_from_pasted_numbers_and_stay_in_text() {
        assert_eq!(clean_saved("1\u{a0}2\r\n".as_bytes()).unwrap().bytes, b"1 2\n");
        assert_eq!(
            clean_saved("\u{feff}山\u{3000}川\r\n".as_bytes()).unwrap().bytes,
            "山\u{3000}川\n".as_bytes()
        );
    }

    #[test]
    fn a_program_s_odd_spaces_are_data() {
        assert_eq!(clean_printed("1\u{a0}000\r\n2".into()), "1\u{a0}000\n2\n".as_bytes());
        assert_eq!(clean_printed("\u{feff}1\r\n2".into()), b"1\n2\n");
    }
}
