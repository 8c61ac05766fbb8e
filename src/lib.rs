//! The reference engines of countercase, a batch judge and stress tester for contest programs.
//!
//! [`worm`] and [`abbott`] each read, validate, solve and write the tests of one problem. Judging
//! is offered by the `countercase` command and its JSON report, and is no part of this library.
//!
//! ```
//! use countercase::worm;
//!
//! let games = worm::parse("3\nNWS\n0\n")?;
//! assert_eq!(worm::write_answers(&games), b"The worm ran into itself on move 3.\n");
//! # Ok::<(), countercase::ParseError>(())
//! ```

// The fuzz targets are built without the command, so that only what they reach is compiled.
#![cfg_attr(fuzzing, allow(dead_code, unused_imports))]

mod builtin;
mod campaign;
mod cli;
mod error;
mod exec;
mod files;
mod formats;
mod input;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod judge;
mod pool;
mod problem;
mod program;
mod record;
mod report;
mod rng;
mod search;
mod setter;
mod statement;
#[cfg(test)]
mod testing;
mod text;

pub use crate::builtin::common::{ReadError, Reader};
pub use crate::builtin::{abbott, worm};
pub use crate::text::{ParseError, Remarks};

/// The command, for `src/main.rs` alone. It is no part of the library's interface.
#[doc(hidden)]
#[cfg(not(fuzzing))]
pub fn cli_main() -> std::process::ExitCode {
    cli::main()
}
