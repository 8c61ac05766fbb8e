//! Text without I/O: decoding, scanning, comparing and showing it safely.

mod error;
mod escape;
mod judgement;
mod words;

pub use error::ParseError;
pub use escape::{escape, escape_line, quote};
pub use judgement::{Comparison, Judgement, Mismatch, Mode, Tolerance};
pub use words::{count, grouped};

/// The most that is held in memory as one test or one answer. Only `solve` reads more.
pub const MAX_TEST_BYTES: usize = 256 << 20;

/// A saved file in the form in which a program expects it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cleaned {
    pub bytes: Vec<u8>,
    /// What was skipped or assumed, each once, without the file's name.
    pub notes: Vec<String>,
}
