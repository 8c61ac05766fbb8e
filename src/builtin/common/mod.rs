//! What each built-in problem has to provide, and what they all share.

mod design;
mod direction_set;
pub mod draw;
mod engine;
mod found;
mod over_bytes;
mod reader;
mod reduce;
mod strategy;
mod symmetry;
#[cfg(test)]
pub mod trial;

pub use crate::rng::Rng;
pub use design::{Cost, Simplification, Strategy, StrategyInput, TestDesign};
pub use direction_set::DirectionSet;
pub use engine::Engine;
pub use found::Found;
pub use over_bytes::Builtin;
pub use reader::{LEADING_ZERO, LOWER_CASE, ReadError, ReadTest, Reader, output_for_input};
pub use symmetry::Symmetry;
