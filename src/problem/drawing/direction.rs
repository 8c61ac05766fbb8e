//! The four directions of a grid whose first row is at the top.

/// A direction on the board or in the maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Towards row 1.
    North,
    /// Away from column 1.
    East,
    /// Away from row 1.
    South,
    /// Towards column 1.
    West,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction that one of `N`, `E`, `S` and `W` stands for.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'N' => Some(Self::North),
            'E' => Some(Self::East),
            'S' => Some(Self::South),
            'W' => Some(Self::West),
            _ => None,
        }
    }

    /// The letter that a test has for it.
    pub const fn letter(self) -> char {
        b"NESW"[self as usize] as char
    }

    /// The direction after a quarter turn anticlockwise.
    pub const fn left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// The direction after a quarter turn clockwise.
    pub const fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The direction after a half turn.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// What one step adds to the row and to the column.
    pub const fn delta(self) -> (i32, i32) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}
