//! Finds the layouts that fit the samples.

mod columns;
mod formula;
mod grammar;
mod lines;
mod looks;
mod outline;
mod path;
mod punctuated;
mod search;

pub use lines::split;
pub use search::{Fit, fits};
