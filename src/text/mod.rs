//! Text without I/O: decoding, scanning, comparing and showing it safely.

mod judgement;

pub use judgement::{Comparison, Judgement, Mismatch, Mode, Tolerance};
