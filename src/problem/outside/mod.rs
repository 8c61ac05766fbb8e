//! Problems that users bring: programs that play the roles, folders of tests, and packages.

mod checker;
mod cleaning;
mod crash;
mod discover;
mod folder;
mod generator;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod package;
mod pairing;
mod part;
mod protocol;
mod provisions;
mod reference;
mod test_folder;
mod validator;
mod walk;

pub use package::{Example, Outcome, Package};
pub use protocol::Protocol;
pub use provisions::Provisions;
pub use test_folder::{Omissions, TestFiles};

pub(super) use checker::{Answers, ProgramChecker, SecondOpinion};
pub(super) use cleaning::{clean_saved, with_odd_spaces};
pub(super) use discover::PartsByName;
pub(super) use folder::{Folder, entries, some_of, without_dot};
pub(super) use generator::ProgramGenerator;
pub(super) use package::{Shelf, default_validator};
pub(super) use part::{AllOf, Part};
pub(super) use reference::{AcceptedReference, ProgramReference};
pub(super) use test_folder::{find_tests, single_test};
pub(super) use validator::ProgramValidator;
