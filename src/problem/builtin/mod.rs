//! The problems that come with the program, and what each of them has to provide.

mod dice;
mod direction;
mod direction_set;
mod dyn_engine;
mod engine;
mod reader;
mod reduce;
pub mod sketch;
mod strategy;
mod symmetry;
mod tactics;
#[cfg(test)]
pub mod trial;

pub use dice::Dice;
pub use direction::Direction;
pub use direction_set::DirectionSet;
pub use dyn_engine::{DynEngine, Tidied};
pub use engine::Engine;
pub use reader::{Found, LEADING_ZERO, LOWER_CASE, ReadError, Reader, output_for_input};
pub use sketch::DynSketch;
pub use strategy::{Cue, Strategy};
pub use symmetry::Symmetry;
pub use tactics::{Cost, DynTactics, Pass, Tactics};

use super::abbott::Abbott;
use super::worm::Worm;

/// Everything that a built-in problem can do, over bytes.
pub trait Builtin: DynEngine + DynSketch + DynTactics {}

impl<T: DynEngine + DynSketch + DynTactics> Builtin for T {}

/// The registry.
pub static ALL: &[&dyn Builtin] = &[&Worm, &Abbott];

/// The built-in problem of that name.
pub fn find(name: &str) -> Option<&'static dyn Builtin> {
    ALL.iter().copied().find(|problem| problem.name() == name)
}
