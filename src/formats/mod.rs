//! Problems that users bring: programs that play the roles, folders of tests, and packages.

mod assemble;
mod description;
mod discover;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod package;
mod pairing;
mod read;
mod settings;
pub mod starter;
mod statement;
mod subtasks;
mod supplied;
mod test_folder;
pub mod values;

pub use description::Description;
pub use package::{ExampleSubmission, Package, PackageVerdict};
pub use read::NamedPaths;
pub use settings::Settings;
pub use supplied::read_test;
