//! A batch judge and stress tester for contest programs.

// The fuzz targets are built without the command, so that only what they reach is compiled.
#![cfg_attr(fuzzing, allow(dead_code, unused_imports))]

mod campaign;
mod cli;
mod crew;
mod exec;
mod files;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod judge;
mod problem;
mod program;
mod record;
mod report;
mod setter;
mod shrink;
#[cfg(test)]
mod testing;
mod text;

pub use problem::builtin::{ReadError, Reader};
pub use problem::{abbott, worm};
pub use text::{ParseError, Remarks};

/// The command, for `src/main.rs` alone. It is no part of the library's interface.
#[doc(hidden)]
#[cfg(not(fuzzing))]
pub use cli::main as cli_main;
