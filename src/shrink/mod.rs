//! Smaller tests that fail in the same way.

mod background;
mod driver;
mod oracle;
mod samples;
mod shape;
mod unknown;

pub use driver::{Shrinker, Shrunk};
#[cfg(any(test, fuzzing))]
pub use shape::invariants::check as check_shapes;
