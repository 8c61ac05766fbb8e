//! A problem is a set of roles over bytes. A role is Rust code or an outside program, and nothing
//! downstream knows which.

pub mod abbott;
pub mod builtin;
mod roles;
mod test;
pub mod worm;

use std::sync::Arc;

use crate::exec::Limits;

pub use roles::{Case, Checker, Fault, Generator, Hit, Oracle, Order, Reference, Role, Validator};
pub use test::{Test, Validity};

/// Everything that judging needs to know of a problem.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub limits: Limits,
    /// The tests that come with it, in the order in which they are run.
    pub tests: Vec<Test>,
    pub generator: Option<Arc<dyn Generator>>,
    pub validator: Option<Arc<dyn Validator>>,
    pub reference: Option<Arc<dyn Reference>>,
    pub checker: Arc<dyn Checker>,
    /// Changes whenever a role or a setting that could change a verdict does.
    pub fingerprint: blake3::Hash,
    /// What was skipped or assumed while reading it, to be said once.
    pub notes: Vec<String>,
}
