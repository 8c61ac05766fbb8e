//! The problems that come with the program.

pub mod abbott;
pub mod common;
mod roles;
pub mod worm;

use crate::problem::{InputFormat, PlainText};
use abbott::Abbott;
use common::Builtin;
use worm::Worm;

pub use roles::{BuiltinRoles, Strategies};

/// The registry.
pub static ALL: &[&dyn Builtin] = &[&Worm, &Abbott];

/// The format of the problem that a stored report names, and says to be built in or not.
pub fn format_of(name: &str, is_builtin: Option<bool>) -> &'static dyn InputFormat {
    find(name).filter(|_| is_builtin != Some(false)).map_or(&PlainText, |builtin| builtin)
}

/// The built-in problem of that name.
pub fn find(name: &str) -> Option<&'static dyn Builtin> {
    ALL.iter().copied().find(|problem| problem.name() == name)
}
