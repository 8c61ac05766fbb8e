//! Every way of showing a result. All printing is here or in `cli`.

pub mod csv;
pub mod diff;
pub mod html;
pub mod junit;
mod phrases;
pub mod picture;
