//! A problem setter's work: a set of tests that kills every wrong submission, and a package to ship.

mod cover;
pub mod export;
mod folder;
mod testset;
mod verify;

pub use folder::Destination;
pub use testset::{Keep, Origin, Target, TestSet};
pub use verify::verify;
