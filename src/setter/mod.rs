//! A problem setter's work: a set of tests that kills every wrong submission, and a package to ship.

pub mod audit;
mod cover;
pub mod export;
mod folder;
mod testset;
mod verify;

pub use folder::Destination;
pub use testset::{ChosenFrom, Keep, TestSet, WrongSubmission};
pub use verify::{derived_limit, verify};
