//! From a statement as it was saved to its sections, sentences, names and formulas.

mod code_names;
mod copied;
pub mod formulas;
pub mod markup;
pub mod sections;
pub mod written;
