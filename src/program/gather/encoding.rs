//! Sources as editors save them.

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::program::language::Language;
use crate::program::lexer;
use crate::text::encoding_of;

/// Turns a source into what its compiler reads, line for line, and says what it was if not plain UTF-8.
pub fn decode(code: &mut Vec<u8>, language: &Language) -> Option<&'static str> {
    if !Language::BUILT_IN.contains(language) {
        return None;
    }
    // C takes any bytes, and a string's length may count on them. Elsewhere a code page makes no difference in
    // comments, and outside them the compiler refuses the source and names the line.
    let has_only_foreign_comments = || {
        str::from_utf8(code).is_err()
            && !language.is_c_family()
            && !(*language == Language::Python && declares_encoding(code))
            && is_ascii_but_for_comments(code, language)
    };
    let encoding = encoding_of(code).or_else(|| has_only_foreign_comments().then_some(WINDOWS_1252));
    if let Some(encoding) = encoding {
        *code = encoding.decode(code).0.into_owned().into_bytes();
    }
    if language.is_c_family() && str::from_utf8(code).is_err() {
        end_comments_at_their_lines(code);
    }
    // Editors for DOS end a file with Ctrl-Z.
    if code.trim_ascii_end().ends_with(b"\x1a") {
        code.truncate(code.trim_ascii_end().len() - 1);
    }
    encoding.map(|encoding| {
        if encoding == UTF_8 {
            "UTF-8 with a byte order mark"
        } else if encoding == WINDOWS_1252 {
            "ASCII with comments in another encoding"
        } else {
            encoding.name()
        }
    })
}

fn is_ascii_but_for_comments(code: &[u8], language: &Language) -> bool {
    let text = WINDOWS_1252.decode_without_bom_handling(code).0;
    let is_docstring = |offset: usize| {
        let (before, rest) = text.split_at(offset);
        let starts_statement = before.trim_end_matches([' ', '\t']).ends_with('\n') || before.is_empty();
        let is_argument = before.trim_end().ends_with(['(', ',', '+', '\\']);
        *language == Language::Python
            && starts_statement
            && !is_argument
            && ["\"\"\"", "'''"].iter().any(|quotes| rest.starts_with(quotes))
    };
    lexer::tokens(text.as_bytes(), language)
        .iter()
        .all(|token| token.text.is_ascii() || is_docstring(token.offset))
}

/// In GBK, Big5 and Shift JIS a character's second byte may be a backslash, which at the end of a `//`
/// comment would take the next line into it.
fn end_comments_at_their_lines(code: &mut [u8]) {
    for line in code.split_mut(|&byte| byte == b'\n') {
        let end = line.trim_ascii_end().len();
        if matches!(line[..end], [.., 0x81..=0xff, b'\\']) && line.windows(2).any(|pair| pair == b"//") {
            line[end - 1] = b' ';
        }
    }
}

/// Whether one of the first two lines names an encoding other than UTF-8, which Python then obeys.
fn declares_encoding(code: &[u8]) -> bool {
    let mut lines = code.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy);
    lines.any(|line| line.starts_with('#') && line.contains("coding") && !line.to_lowercase().contains("utf"))
}
