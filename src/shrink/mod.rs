//! Smaller tests that fail in the same way.

mod driver;
mod oracle;
mod samples;
mod shape;
mod unknown;

pub use driver::{Shrinker, Shrunk};
