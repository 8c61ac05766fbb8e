//! Sources as editors save them.

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::program::language::Language;

/// Turns a source into what its compiler reads, line for line, and says what it was if not plain UTF-8.
pub fn decode(code: &mut Vec<u8>, language: &Language) -> Option<&'static str> {
    if !Language::BUILT_IN.contains(language) {
        return None;
    }
    let (encoding, start) =
        Encoding::for_bom(code).map_or_else(|| (guess(code, language), 0), |(e, n)| (Some(e), n));
    if let Some(encoding) = encoding {
        *code = encoding.decode_without_bom_handling(&code[start..]).0.into_owned().into_bytes();
    }
    // Editors for DOS end a file with Ctrl-Z.
    if code.trim_ascii_end().ends_with(b"\x1a") {
        code.truncate(code.trim_ascii_end().len() - 1);
    }
    encoding.map(|encoding| if encoding == UTF_8 { "UTF-8 with a byte order mark" } else { encoding.name() })
}

fn guess(code: &[u8], language: &Language) -> Option<&'static Encoding> {
    match code {
        [1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ if str::from_utf8(code).is_ok() => None,
        _ if *language == Language::Python && declares_encoding(code) => None,
        // C takes any bytes, and a string's length may count on them. Only a character whose
        // second byte is a backslash does harm: it would join a comment to the next line.
        _ if language.is_c_family() && !code.windows(2).any(ends_in_backslash) => None,
        _ if GBK.decode_without_bom_handling_and_without_replacement(code).is_some() => Some(GBK),
        _ if language.is_c_family() => None,
        _ => Some(WINDOWS_1252),
    }
}

fn ends_in_backslash(pair: &[u8]) -> bool {
    matches!(pair, [0x81..=0xff, b'\\'])
}

/// Whether one of the first two lines names an encoding other than UTF-8, which Python then obeys.
fn declares_encoding(code: &[u8]) -> bool {
    let mut lines = code.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy);
    lines.any(|line| line.starts_with('#') && line.contains("coding") && !line.to_lowercase().contains("utf"))
}
