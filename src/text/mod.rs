//! Text in memory or from any reader: decoding, scanning, comparing and showing it safely.

mod cause;
mod clean;
mod compare;
mod decode;
mod deviation;
mod error;
mod escape;
mod judgement;
mod limits;
mod lines;
mod number;
mod scanner;
mod signature;
mod spaces;
#[cfg(test)]
mod tests;
mod wording;

pub use cause::cause;
pub use clean::{Cleaned, check_size, clean};
pub use compare::{compare, compare_by_instance, line_at};
pub use decode::{encoding_of, starts_plainly};
pub use deviation::{Deviation, Remarks, Severity, Strictness};
pub use error::ParseError;
pub use escape::{escape, escape_line, quote};
pub use judgement::{Comparison, Judgement, Mismatch, Mode, Score, Tolerance};
pub use limits::{MAX_LINE_BYTES, MAX_TEST_BYTES};
pub use scanner::{Line, Scanner};
pub use signature::Signature;
pub use spaces::{is_space, run_of, words};
pub use wording::{count, grouped, some_of};
