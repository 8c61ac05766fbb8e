//! Which names stand on which lines: what the words mention, fitted to the samples.

pub mod blocks;
pub mod fit;
pub mod mentions;
pub mod parts;
pub mod prose;
