//! End-to-end tests: the real binary, on real programs. One crate, so that it links once.

mod support;
