//! A problem setter's work: a set of tests that kills every wrong submission, and a package to ship.

pub mod export;
