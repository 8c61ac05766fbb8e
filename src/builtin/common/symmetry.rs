//! The eight ways to turn and mirror a square grid.

use crate::problem::Direction;

/// A mirroring of east and west or none, and then some quarter turns clockwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    mirrored: bool,
    quarters: usize,
}

impl Symmetry {
    /// All eight. The first changes nothing.
    pub const ALL: [Self; 8] = {
        let mut all = [Self { mirrored: false, quarters: 0 }; 8];
        let mut i = 0;
        while i < 8 {
            all[i] = Self { mirrored: i >= 4, quarters: i % 4 };
            i += 1;
        }
        all
    };

    pub fn direction(self, direction: Direction) -> Direction {
        let clockwise = if self.mirrored { 4 - direction as usize } else { direction as usize };
        Direction::ALL[(clockwise + self.quarters) % 4]
    }

    /// The image of a place, given as rows down and columns across from the centre.
    pub fn offset(self, (down, across): (i32, i32)) -> (i32, i32) {
        let (south, east) =
            (self.direction(Direction::South).delta(), self.direction(Direction::East).delta());
        (down * south.0 + across * east.0, down * south.1 + across * east.1)
    }
}
