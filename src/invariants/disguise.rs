//! Saves a clean test again, in the ways that people and their editors do.

use std::io::{self, Read};

use arbitrary::{Result, Unstructured};

/// A built-in problem's test with any mixture of the variations that must not change its meaning.
/// No name in it may have a space, or be made of directions alone.
pub fn disguise(clean: &str, u: &mut Unstructured) -> Result<Vec<u8>> {
    let mut lines: Vec<String> = clean.lines().map(String::from).collect();
    for line in &mut lines {
        if (line.contains(' ') || line.chars().all(|c| "NESW".contains(c))) && u.arbitrary()? {
            *line = line.to_lowercase().replace(" *", "*");
        }
    }
    match u.int_in_range(0..=2)? {
        0 => {}
        1 => drop(lines.pop()),
        _ => lines.push("Sample Output".into()),
    }
    if u.arbitrary()? {
        lines.insert(0, "Sample Input 1:".into());
    }

    let blank = *u.choose(&[" ", "\t", "  ", "\u{a0}", "\u{3000}", " \u{200b}"])?;
    let line_end = *u.choose(&["\n", "\r\n", "\r", "\r\r\n"])?;
    let margin = |u: &mut Unstructured| Ok(if u.arbitrary()? { blank } else { "" });
    let (indent, trail) = (margin(u)?, margin(u)?);
    let lines: Vec<_> =
        lines.iter().map(|line| format!("{indent}{}{trail}", line.replace(' ', blank))).collect();
    let mut text = lines.join(&line_end.repeat(u.int_in_range(1..=2)?));
    text += u.choose(&[line_end, ""])?;
    text += u.choose(&["", "\x1a"])?;

    Ok(match u.int_in_range(0..=5)? {
        0 => format!("\u{feff}{text}").into_bytes(),
        1 => utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        2 => utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        3 if text.is_ascii() => utf16(&text, *u.choose(&[u16::to_le_bytes, u16::to_be_bytes])?),
        4 if blank == "\u{a0}" => text.chars().map(|c| c as u8).collect(),
        4 if blank == "\u{3000}" => encoding_rs::GBK.encode(&text).0.into_owned(),
        _ => text.into_bytes(),
    })
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// A stream that gives one to three bytes at a time, so that reads end in the middle of everything.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(1 + self.0.len() / 5 % 3);
        self.0.read(&mut buffer[..len])
    }
}
