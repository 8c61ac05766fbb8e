//! Smaller tests that fail in the same way.

mod background;
mod oracle;
mod plan;
mod samples;
mod shrink;
mod shrunk;

pub use plan::infer;
pub use shrink::Shrinker;
pub use shrunk::Shrunk;
