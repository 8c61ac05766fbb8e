//! A file a command: its arguments, and what it does with them.

pub mod audit;
pub mod check;
pub mod completions;
pub mod debug;
pub mod doctor;
pub mod export;
pub mod generate;
pub mod init;
pub mod judge;
pub mod listen;
pub mod merge;
pub mod package;
pub mod problems;
pub mod show;
pub mod shrink;
pub mod solve;
pub mod spec;
pub mod stress;
pub mod validate;
