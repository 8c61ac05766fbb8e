//! The layout of a test: finding the grammars that fit the samples, and reading and writing by them.

mod codec;
mod columns;
mod formula;
mod grammar;
mod lines;
mod looks;
mod outline;
mod search;

pub use formula::Formula;
pub use grammar::{Grammar, Kind, LoopId, Node, Stop};
pub use lines::{Line, integer, split};
pub use search::{Fit, fits};
