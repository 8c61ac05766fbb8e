//! The worm on its board, one move at a time.

use crate::problem::Direction;

/// The number of rows, and of columns.
pub const SIDE: i32 = 50;
/// The number of squares that the worm covers.
pub const LENGTH: usize = 20;
/// Where the head starts. The body lies straight to the west of it.
pub const START: Square = Square { row: 25, column: 30 };

/// A square, which may lie off the board. (1,1) is the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    pub row: i32,
    pub column: i32,
}

impl Square {
    pub fn step(self, direction: Direction) -> Self {
        let (down, across) = direction.delta();
        Self { row: self.row + down, column: self.column + across }
    }

    pub fn is_on_board(self) -> bool {
        (1..=SIDE).contains(&self.row) && (1..=SIDE).contains(&self.column)
    }
}

/// What a move can run into.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Crash {
    Itself,
    Wall,
}

/// A living worm.
#[derive(Debug, Clone)]
pub struct Body {
    /// A ring of squares that starts at `tail`.
    squares: [Square; LENGTH],
    tail: usize,
    head: Square,
    /// A word a row, a bit a column.
    covered: [u64; SIDE as usize + 1],
}

impl Body {
    /// The worm before its first move.
    pub fn new() -> Self {
        let first_column = START.column + 1 - LENGTH as i32;
        let squares = std::array::from_fn(|i| Square { column: first_column + i as i32, ..START });
        let mut covered = [0; _];
        covered[START.row as usize] = ((1 << LENGTH) - 1) << first_column;
        Self { squares, tail: 0, head: START, covered }
    }

    pub fn head(&self) -> Square {
        self.head
    }

    pub fn tail(&self) -> Square {
        self.squares[self.tail]
    }

    /// The squares that it covers, from the tail to the head.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> {
        let (newer, older) = self.squares.split_at(self.tail);
        older.iter().chain(newer).copied()
    }

    pub fn covers(&self, square: Square) -> bool {
        square.is_on_board() && self.covered[square.row as usize] >> square.column & 1 == 1
    }

    /// What a move would run into. The tail's square is free, since the tail moves first.
    pub fn obstacle(&self, direction: Direction) -> Option<Crash> {
        let next = self.head.step(direction);
        if next.is_on_board() {
            (self.covers(next) && next != self.tail()).then_some(Crash::Itself)
        } else {
            Some(Crash::Wall)
        }
    }

    /// Makes a move. One that crashes leaves the worm as it was.
    pub fn step(&mut self, direction: Direction) -> Result<(), Crash> {
        if let Some(crash) = self.obstacle(direction) {
            return Err(crash);
        }
        let (left, taken) = (self.tail(), self.head.step(direction));
        self.covered[left.row as usize] &= !(1 << left.column);
        self.covered[taken.row as usize] |= 1 << taken.column;
        self.squares[self.tail] = taken;
        self.tail = (self.tail + 1) % LENGTH;
        self.head = taken;
        Ok(())
    }
}
