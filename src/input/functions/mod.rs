//! The functions of whole runs. Each is defined in one place, with how it is checked and how it is made to hold.

mod definition;
mod draws;
mod geometry;
mod graphs;
mod grids;
mod networks;
mod runs;

pub use definition::{Args, Body, Draft, Function, GraphShape, Takes};

pub fn all() -> impl Iterator<Item = &'static Function> {
    [runs::ALL, graphs::ALL, grids::ALL, geometry::ALL, draws::ALL].into_iter().flatten()
}

pub fn find(name: &str) -> Option<&'static Function> {
    all().find(|function| function.name == name)
}
pub use networks::shaped_edges;
