//! Drawings are plain data: they say what each part means, and the report chooses the colours.

mod direction;
mod meaning;
mod picture;
mod scene;

pub use direction::Direction;
pub use meaning::Meaning;
pub use picture::{Canvas, Picture, PictureSpan};
pub use scene::{Caption, Divergence, Floor, Ground, Position, Scene, Track};
