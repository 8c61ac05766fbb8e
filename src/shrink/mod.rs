//! Smaller tests that fail in the same way.

mod shape;
