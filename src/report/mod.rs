//! Every way of showing a result. All printing is here or in `cli`.

pub mod console;
pub mod csv;
pub mod diff;
mod drawing;
pub mod gradebook;
pub mod gradescope;
pub mod html;
pub mod junit;
pub mod kills;
mod phrases;
pub mod picture;
pub mod style;
pub mod table;
pub mod terminal;
