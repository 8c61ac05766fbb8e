//! Shows anyone's bytes without letting them command a terminal or hide from the reader.

use std::fmt::Write;

/// How many characters of a user's text a message quotes.
const QUOTED_CHARS: usize = 40;

/// `bytes` as text that is safe to print: controls, escape codes, invisible and direction-changing
/// characters and invalid UTF-8 are written as escapes. Line feeds and tabs are kept.
///
/// Backslashes are left alone, so that escaping twice changes nothing.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    escape_except(bytes.as_ref(), &['\n', '\t'])
}

/// Like [`escape`], on one line: line feeds and tabs are escaped too.
pub fn escape_line(bytes: impl AsRef<[u8]>) -> String {
    escape_except(bytes.as_ref(), &[])
}

/// The start of `bytes`, escaped and in backticks, for use within a message.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let start = &bytes[..bytes.len().min(4 * (QUOTED_CHARS + 1))];
    let text = escape_line(start);
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

fn escape_except(bytes: &[u8], kept: &[char]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            // Writing to a string cannot fail.
            let _ = match c {
                _ if kept.contains(&c) || !is_unseen(c) => text.write_char(c),
                '\n' | '\r' | '\t' => write!(text, "{}", c.escape_default()),
                '\0'..='\x7f' => write!(text, "\\x{:02x}", u32::from(c)),
                _ => write!(text, "{}", c.escape_unicode()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Whether `c` acts on the display, takes no room on it, or is no character at all.
fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}'
            | '\u{e0000}'..='\u{e007f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_command_a_terminal_is_escaped() {
        assert_eq!(escape(b"a\x1b[2J\0\r\x7f\xff"), r"a\x1b[2J\x00\r\x7f\xff");
        assert_eq!(escape("\u{9b}\u{202e}\u{2066}\u{feff}"), r"\u{9b}\u{202e}\u{2066}\u{feff}");
    }

    #[test]
    fn ordinary_text_in_any_script_is_kept() {
        let text = "C:\\naïve\t迷宫 ok\n";
        assert_eq!(escape(text), text);
        assert_eq!(escape_line(text), r"C:\naïve\t迷宫 ok\n");
    }

    #[test]
    fn a_quotation_is_cut_short() {
        assert_eq!(quote("a\nb"), r"`a\nb`");
        assert_eq!(quote("é".repeat(500)), format!("`{}...`", "é".repeat(40)));
    }
}
