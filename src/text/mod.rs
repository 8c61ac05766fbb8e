//! Text in memory or from any reader: decoding, scanning, comparing and showing it safely.

mod clean;
mod compare;
mod decode;
mod deviation;
mod error;
mod escape;
mod judgement;
mod lines;
mod number;
mod scanner;
mod spaces;
#[cfg(test)]
mod tests;
mod wording;

pub use clean::{Cleaned, check_size, clean};
pub use compare::{compare, compare_by_instance, line_at};
pub use decode::starts_plainly;
pub use deviation::{Deviation, Remarks, Severity, Strictness};
pub use error::ParseError;
pub use escape::{escape, escape_line, quote};
pub use judgement::{Comparison, Judgement, Mismatch, Mode, Tolerance};
pub use scanner::{Line, Scanner};
pub use spaces::{is_space, run_of, words};
pub use wording::{count, grouped};

/// The most that is held in memory as one test or one answer. Only `solve` reads more.
pub const MAX_TEST_BYTES: usize = 256 << 20;

/// The longest line of a built-in problem's test. It keeps a streaming reader's memory small.
pub const MAX_LINE_BYTES: usize = 8 << 20;

/// The byte with which DOS programs end a file.
const CTRL_Z: u8 = 0x1a;
