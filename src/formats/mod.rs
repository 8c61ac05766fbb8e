//! Problems that users bring: programs that play the roles, folders of tests, and packages.

mod assemble;
mod cms;
pub mod companion;
mod description;
mod discover;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod making;
mod package;
mod pairing;
mod polygon;
mod read;
mod settings;
pub mod starter;
mod statement;
mod subtasks;
mod supplied;
mod test_folder;
pub mod values;
mod yaml;

pub use description::Description;
pub use package::{ExampleSubmission, Package, PackageFormat, PackageVerdict};
pub use read::NamedPaths;
pub use settings::Settings;
pub use supplied::read_test;
