//! What holds in every sample beyond its layout: ranges, orders, graphs and the like.

mod discover;
mod domain;
mod envelope;
mod graph;
mod grid;
mod indices;
mod measure;
mod mend;
mod numbers;
mod pairs;
mod quantity;
mod relate;
mod rows;
mod rule;
mod study;
mod words;

pub use discover::discover;
pub use domain::Domain;
pub use graph::{Edges, Graph};
pub use rule::Rules;
pub use words::describe;
