//! Turns a stream of saved bytes into UTF-8, or into whatever ASCII-based encoding it already has.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::memmem;

use super::deviation::Deviation;
use super::deviation::Severity::Layout;
use super::signature::Signature;

/// How many bytes the encoding is told from.
const START_BYTES: usize = 64;
/// Reads start small, since most tests are, and grow to a size that the processor's cache holds.
const FIRST_READ: usize = 1 << 10;
const LARGEST_READ: usize = 64 << 10;

static BOM: Deviation = Deviation::new(Layout, "a byte-order mark", "skipped", "plain ASCII");
static UTF_16: Deviation = Deviation::new(Layout, "UTF-16 text", "converted", "plain ASCII");

/// The encoding that a file's first bytes give away: by a mark, or by the zero halves of UTF-16.
pub fn encoding_of(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..0x80, 0, 1..0x80, 0, ..] | [1..0x80, 0] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, ..] | [0, 1..0x80] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
    }
}

fn document_kind(start: &[u8]) -> Option<Signature> {
    Signature::of(start).filter(|kind| matches!(kind, Signature::Zip | Signature::Document(_)))
}

/// Whether a file that starts with `bytes` is read as it stands, and not as some other format.
pub fn starts_plainly(bytes: &[u8]) -> bool {
    encoding_of(bytes).is_none() && document_kind(bytes).is_none()
}

/// Why there is no more text.
#[derive(Debug)]
pub enum End {
    Complete,
    Failed(io::Error),
    /// The file is this, and not text.
    Foreign(Signature),
    BrokenUtf16,
}

pub struct Decoder<R> {
    text: DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>,
    piece: Vec<u8>,
    /// What there is to say of the encoding.
    pub deviation: Option<&'static Deviation>,
    is_utf16: bool,
    pub end: Option<End>,
}

impl<R: Read> Decoder<R> {
    pub fn new(mut input: R) -> Self {
        let mut start = Vec::new();
        let failure = input.by_ref().take(START_BYTES as u64).read_to_end(&mut start).err();
        let end = failure.map(End::Failed).or(document_kind(&start).map(End::Foreign));
        let encoding = encoding_of(&start).filter(|_| end.is_none());
        let utf16 = encoding.filter(|&encoding| encoding != UTF_8);
        let text = DecodeReaderBytesBuilder::new()
            .encoding(utf16)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(input));
        let deviation = encoding.map(|_| if utf16.is_some() { &UTF_16 } else { &BOM });
        Self { text, piece: vec![0; FIRST_READ], deviation, is_utf16: utf16.is_some(), end }
    }

    /// Reads once, and appends what that adds to `text`. Sets `end` when nothing more will come.
    pub fn read_into(&mut self, text: &mut Vec<u8>) {
        match self.text.read(&mut self.piece) {
            Ok(0) => self.end = Some(End::Complete),
            Ok(len) => {
                let piece = &self.piece[..len];
                let damage = self.is_utf16.then(|| memmem::find(piece, "\u{fffd}".as_bytes())).flatten();
                text.extend_from_slice(&piece[..damage.unwrap_or(len)]);
                self.end = damage.map(|_| End::BrokenUtf16);
                self.piece.resize((2 * len).clamp(self.piece.len(), LARGEST_READ), 0);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.end = Some(End::Failed(error)),
        }
    }
}
