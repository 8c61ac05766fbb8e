//! Turns a stream of saved bytes into UTF-8, or into whatever ASCII-based encoding it already has.

use std::io::{self, Read};

use encoding_rs::{DecoderResult, UTF_16BE, UTF_16LE};

use super::deviation::{Deviation, Severity::Layout};

/// How many bytes the encoding is told from.
const SNIFFED_BYTES: usize = 64;
/// Reads start small, since most tests are, and grow to a size that the processor's cache holds.
const FIRST_READ: usize = 1 << 10;
const LARGEST_READ: usize = 64 << 10;

static BOM: Deviation = Deviation::new(Layout, "a byte-order mark", "skipped", "plain ASCII");
static UTF_16: Deviation = Deviation::new(Layout, "UTF-16 text", "converted", "plain ASCII");

/// Files that people take for plain text, by their first bytes.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"\xff\xfe\0\0", "UTF-32 text"),
    (b"\0\0\xfe\xff", "UTF-32 text"),
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\x1f\x8b\x08", "compressed with gzip"),
    (b"\xd0\xcf\x11\xe0", "an office document"),
    (b"{\\rtf1", "rich text (RTF)"),
    (b"%PDF-1", "a PDF document"),
];

/// What a file's first bytes say of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Format {
    Plain,
    MarkedUtf8,
    Utf16(&'static encoding_rs::Encoding),
    Foreign(&'static str),
}

fn sniff(start: &[u8]) -> Format {
    let start = &start[..start.len().min(SNIFFED_BYTES)];
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Format::Foreign(what);
    }
    // Without a mark, UTF-16 shows by the zero half of each ASCII character.
    let (units, _) = start.as_chunks::<2>();
    let mostly_ascii = |value: fn([u8; 2]) -> u16| {
        2 * units.iter().filter(|&&unit| (1..0x80).contains(&value(unit))).count() > units.len()
    };
    match start {
        [0xef, 0xbb, 0xbf, ..] => Format::MarkedUtf8,
        [0xff, 0xfe, ..] => Format::Utf16(UTF_16LE),
        [0xfe, 0xff, ..] => Format::Utf16(UTF_16BE),
        _ if mostly_ascii(u16::from_le_bytes) => Format::Utf16(UTF_16LE),
        _ if mostly_ascii(u16::from_be_bytes) => Format::Utf16(UTF_16BE),
        _ => Format::Plain,
    }
}

/// Whether a file that starts with `bytes` is read as it stands, and not as some other format.
pub fn starts_plainly(bytes: &[u8]) -> bool {
    sniff(bytes) == Format::Plain
}

/// Why there is no more text.
#[derive(Debug)]
pub enum End {
    Complete,
    Failed(io::Error),
    /// The file is this, and not text.
    Foreign(&'static str),
    BrokenUtf16,
}

/// Decodes a stream, a piece at a time. The text does not depend on how the stream is cut up.
pub struct Decoder<R> {
    input: R,
    raw: Vec<u8>,
    /// How much of `raw` is read but not yet decoded.
    held: usize,
    format: Option<Format>,
    utf16: Option<encoding_rs::Decoder>,
    pub end: Option<End>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self { input, raw: vec![0; FIRST_READ], held: 0, format: None, utf16: None, end: None }
    }

    /// What there is to say of the encoding, once anything has been read.
    pub fn deviation(&self) -> Option<&'static Deviation> {
        match self.format? {
            Format::MarkedUtf8 => Some(&BOM),
            Format::Utf16(_) => Some(&UTF_16),
            Format::Plain | Format::Foreign(_) => None,
        }
    }

    /// Reads once, and appends what that adds to `text`. Sets `end` when nothing more will come.
    pub fn read_into(&mut self, text: &mut Vec<u8>) {
        self.read();
        let mut start = 0;
        if self.format.is_none() {
            if self.held < SNIFFED_BYTES && self.end.is_none() {
                return;
            }
            match *self.format.insert(sniff(&self.raw[..self.held])) {
                Format::Plain => {}
                Format::MarkedUtf8 => start = '\u{feff}'.len_utf8(),
                Format::Utf16(encoding) => self.utf16 = Some(encoding.new_decoder_with_bom_removal()),
                Format::Foreign(what) => (self.held, self.end) = (0, Some(End::Foreign(what))),
            }
        }
        match &mut self.utf16 {
            None => text.extend_from_slice(&self.raw[start..std::mem::take(&mut self.held)]),
            Some(decoder) => {
                let (units, odd) = self.raw[..self.held].split_at(self.held & !1);
                let last = matches!(self.end, Some(End::Complete));
                let sound = decode_utf16(decoder, units, last, text);
                // Tools that know only bytes add a line feed or a Ctrl-Z of one byte.
                if !sound || last && !matches!(odd, [] | [b'\n' | 0x1a]) {
                    self.end = Some(End::BrokenUtf16);
                }
                let decoded = units.len();
                self.raw.copy_within(decoded..self.held, 0);
                self.held -= decoded;
            }
        }
    }

    fn read(&mut self) {
        match self.input.read(&mut self.raw[self.held..]) {
            Ok(0) => self.end = Some(End::Complete),
            Ok(len) => self.held += len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.end = Some(End::Failed(error)),
        }
        if self.held == self.raw.len() && self.held < LARGEST_READ {
            self.raw.resize(2 * self.held, 0);
        }
    }
}

/// Appends `units` as UTF-8, up to the first malformed one, and says whether there was none.
fn decode_utf16(decoder: &mut encoding_rs::Decoder, units: &[u8], last: bool, text: &mut Vec<u8>) -> bool {
    let start = text.len();
    // A unit of two bytes gives at most three, and the decoder may hold a few from before.
    text.resize(start + 2 * units.len() + 16, 0);
    let (result, _, written) = decoder.decode_to_utf8_without_replacement(units, &mut text[start..], last);
    text.truncate(start + written);
    result == DecoderResult::InputEmpty
}
