//! A batch judge and stress tester for contest programs.

mod exec;
mod files;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod problem;
mod program;
mod record;
mod report;
mod setter;
mod shrink;
#[cfg(test)]
mod testing;
mod text;

pub use problem::{abbott, worm};
pub use problem::builtin::{ReadError, Reader};
pub use text::{ParseError, Remarks};
