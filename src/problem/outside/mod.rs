//! Problems that users bring: programs that play the roles, folders of tests, and packages.

mod checker;
mod cleaning;
mod crash;
mod discover;
mod extra_files;
mod folder;
mod generator;
mod helper;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod package;
mod pairing;
mod protocol;
mod reference;
mod test_folder;
mod validator;
mod walk;

pub use extra_files::ExtraFiles;
pub use package::{ExampleSubmission, Package, PackageVerdict};
pub use protocol::Protocol;
pub use test_folder::{Omissions, TestFiles};

pub(super) use checker::{AnswerFacts, CrossCheck, ProgramChecker};
pub(super) use cleaning::{clean_saved, with_odd_spaces};
pub(super) use discover::HelpersByName;
pub(super) use folder::{Folder, entries, some_of, without_dot};
pub(super) use generator::ProgramGenerator;
pub(super) use helper::{AllOf, Helper};
pub(super) use package::{PackagePrograms, default_validator};
pub(super) use reference::{AcceptedReference, ProgramReference};
pub(super) use test_folder::{find_tests, single_test};
pub(super) use validator::ProgramValidator;
