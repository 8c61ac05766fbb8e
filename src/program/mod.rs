//! From a source, an executable or a command to something that runs: languages, compiling, the build cache.
//!
//! A [`Source`] names a program. `gather` copies the files that belong to it into memory, and
//! from then on nothing else of the user's is in reach. A language's recipe has them compiled in
//! the `context`, which keeps the outcome in the `cache`, and returns a [`Program`].

mod blocks;
mod builder;
mod cache;
mod context;
mod debugger;
mod fixed_files;
mod gather;
mod habits;
mod hints;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod language;
mod lexer;
mod main_source;
mod mutants;
mod portable;
mod purpose;
mod recipes;
mod roster;
mod runnable;
mod sanitizer;
mod settings;
mod solve;
mod source;
mod stderr;
#[cfg(test)]
mod tests;
mod tools;
mod trace;

pub use blocks::BlockMap;
pub use builder::{Builder, Built};
pub use fixed_files::take_output_file;
pub use hints::dead_thread;
pub use language::Language;
pub use mutants::{Mutant, Mutants};
pub use portable::Portable;
pub use purpose::{Purpose, Variant};
pub use roster::{CanvasFile, Roster, RosterEntry};
pub use runnable::Program;
pub use settings::{BuildSettings, config_folder};
pub use source::Source;
pub use trace::{Compared, Literals, Trace};
