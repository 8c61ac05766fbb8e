//! The model of an input: a layout and rules, as `input.spec` has them.
//!
//! One [`Spec`] validates, generates and reduces tests, whether it was parsed from a user's file or inferred from
//! other tests. Nothing here does I/O, and all chance comes from a seed.

mod bounds;
mod check;
mod domain;
mod eval;
mod expr;
mod features;
mod figure;
mod functions;
mod generate;
mod infer;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod model;
mod mutate;
mod operator;
mod oracle;
mod parse;
mod python;
mod read;
mod rebuild;
mod reduce;
mod repair;
mod table;
#[cfg(test)]
mod tests;
mod write;

pub use check::Demand;
pub use features::Feature;
pub use figure::Figure;
pub use generate::{Design, TestMaker};
pub use infer::{Evidence, NotUnderstood, Shape};
pub use model::{Spec, alphabet_of, quoted};
pub use mutate::{Direction, Hints, Mutator, mutate_blindly};
pub use oracle::{Hit, Oracle};
pub use reduce::{Guard, Reading, reduce, reduce_blindly};
