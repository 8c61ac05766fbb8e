//! The problems that come with the program, and what each of them has to provide.

mod direction;
mod direction_set;
mod dyn_engine;
mod engine;
mod reader;
mod reduce;
mod rng;
pub mod sketch;
mod strategy;
mod symmetry;
mod tactics;
#[cfg(test)]
pub mod trial;

pub use direction::Direction;
pub use direction_set::DirectionSet;
pub use dyn_engine::{DynEngine, Tidied};
pub use engine::Engine;
pub use reader::{Found, LEADING_ZERO, LOWER_CASE, ReadError, Reader, output_for_input};
pub use rng::Rng;
pub use sketch::DynDraw;
pub use strategy::{Strategy, StrategyInput};
pub use symmetry::Symmetry;
pub use tactics::{Cost, DynTestDesign, Simplification, TestDesign};

use super::abbott::Abbott;
use super::worm::Worm;

/// Everything that a built-in problem can do, over bytes.
pub trait Builtin: DynEngine + DynDraw + DynTestDesign {}

impl<T: DynEngine + DynDraw + DynTestDesign> Builtin for T {}

/// The registry.
pub static ALL: &[&dyn Builtin] = &[&Worm, &Abbott];

/// The built-in problem of that name.
pub fn find(name: &str) -> Option<&'static dyn Builtin> {
    ALL.iter().copied().find(|problem| problem.name() == name)
}
