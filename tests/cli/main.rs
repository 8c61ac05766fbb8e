//! End-to-end tests: the real binary, on real programs. One crate, so that it links once.

mod class;
mod commands;
mod fixtures;
mod judging;
mod layers;
mod support;
mod test_sets;
