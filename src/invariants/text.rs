//! Decoding, escaping and comparing text.

use super::assert_printable;
use super::disguise::utf16;
use super::naive::{self, to_text};
use crate::text::{self, Comparison, Judgement, Mode, Tolerance};

/// Any bytes as a saved file: cleaning says when it changed something, is finished after one pass,
/// and gives the same in any encoding and with any line ends. Escaping leaves nothing active.
pub fn decoding(data: &[u8]) {
    assert_printable(&text::escape(data));
    assert!(!text::escape_line(data).contains(char::is_control));
    assert!(!text::quote(data).contains(char::is_control));

    let cleaned = match text::clean(data) {
        Ok(cleaned) => cleaned,
        Err(error) => {
            assert!(!text::starts_plainly(data), "{error}");
            return assert_printable(&error.render("test.in", false));
        }
    };
    let bytes = &cleaned.bytes;
    assert_eq!(cleaned.notes.is_empty(), bytes == data, "{:?}", cleaned.notes);
    assert!(!bytes.contains(&b'\r') && bytes.last().is_none_or(|&last| last == b'\n'));
    if text::starts_plainly(bytes) {
        assert_eq!(text::clean(bytes).map(|again| again.notes), Ok(Vec::new()));
    }
    if !text::starts_plainly(data) {
        return;
    }
    let visible = |text: &[u8]| text.iter().copied().filter(u8::is_ascii_graphic).collect::<Vec<_>>();
    assert_eq!(visible(bytes), visible(data));

    if let Some(text) =
        str::from_utf8(data).ok().filter(|text| !text.contains('\r') && !text.starts_with('\0'))
    {
        for line_end in ["\n", "\r\n", "\r"] {
            let marked = format!("\u{feff}{}", text.replace('\n', line_end));
            for saved in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()] {
                assert_eq!(&text::clean(&saved).expect("it is well formed").bytes, bytes);
            }
        }
    }
}

/// Any bytes as an answer and an output, on either side of the first `|` or else of the middle:
/// each mode agrees with its naive definition, and a tolerance only ever accepts more.
pub fn comparison(data: &[u8]) {
    let (answer, output) = match memchr::memchr(b'|', data) {
        Some(bar) => (&data[..bar], &data[bar + 1..]),
        None => data.split_at(data.len() / 2),
    };
    for ignore_case in [false, true] {
        let read =
            |bytes: &[u8]| if ignore_case { to_text(&bytes.to_ascii_lowercase()) } else { to_text(bytes) };
        let (a, b) = (read(answer), read(output));
        let same_words = naive::words(&a) == naive::words(&b);
        let modes = [
            (Mode::Tokens, false, same_words, same_words),
            (Mode::Tokens, true, a == b, same_words),
            (Mode::Lines, false, naive::lines(&a) == naive::lines(&b), same_words),
            (
                Mode::Exact,
                false,
                answer == output,
                naive::words(&to_text(answer)) == naive::words(&to_text(output)),
            ),
        ];
        for (mode, same_spacing, right, right_but_for_spacing) in modes {
            let how = Comparison { ignore_case, same_spacing, ..mode.into() };
            let judgement = text::compare(answer, output, &how);
            assert_eq!(judgement == Judgement::Right, right, "{how:?}");
            assert_eq!(!matches!(judgement, Judgement::Wrong(_)), right_but_for_spacing, "{how:?}");
            if let Some(mismatch) = judgement.mismatch() {
                assert!((1..=b.split('\n').count() + 1).contains(&mismatch.line.expect("it knows the line")));
            }
        }
    }

    let admits = |answer: &[u8], output: &[u8], absolute, relative| {
        let how = Comparison { tolerance: Tolerance { absolute, relative }, ..Mode::Tokens.into() };
        text::compare(answer, output, &how) == Judgement::Right
    };
    let ladder = [None, Some(0.0), Some(1e-6), Some(0.1), Some(1e30)];
    assert!(ladder.map(|bound| admits(answer, output, bound, None)).is_sorted());
    assert!(ladder.map(|bound| admits(answer, output, None, bound)).is_sorted());
    assert_eq!(admits(answer, output, Some(0.1), None), admits(output, answer, Some(0.1), None));
}
