//! Where in the samples a line or a token stands, while their layout is still being looked for.

/// A test, then the turn of each loop around the place. Paths sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(u128);

impl Path {
    const BITS: usize = 24;
    /// Test, case, line, token, letter.
    pub const STEPS: usize = 5;
    /// No step reaches this, because no test with as many bytes is read.
    pub const LIMIT: usize = 1 << Self::BITS;

    pub fn of_test(index: usize) -> Self {
        Self(0).with(0, index)
    }

    /// Sets a step that is still zero. Step `d` is the turn of a loop at depth `d`.
    pub fn with(self, step: usize, turn: usize) -> Self {
        Self(self.0 | (turn as u128) << Self::shift(step))
    }

    pub fn step(self, step: usize) -> usize {
        (self.0 >> Self::shift(step)) as usize & (Self::LIMIT - 1)
    }

    /// Forgets the turns of the loops deeper than `depth`.
    pub fn up_to(self, depth: usize) -> Self {
        Self(self.0 >> Self::shift(depth) << Self::shift(depth))
    }

    fn shift(step: usize) -> usize {
        (Self::STEPS - 1 - step) * Self::BITS
    }
}

/// A number or a length.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub at: Path,
    pub value: i128,
}

impl Cell {
    pub fn new(at: Path, value: i128) -> Self {
        Self { at, value }
    }
}

/// The value in `column`, which is `depth` loops deep, that is in force at `at`.
pub fn lookup(column: &[Cell], depth: usize, at: Path) -> Option<i128> {
    column.binary_search_by(|cell| cell.at.cmp(&at.up_to(depth))).ok().map(|found| column[found].value)
}

/// The least and the greatest value.
pub fn span(cells: &[Cell]) -> Option<(i128, i128)> {
    let values = cells.iter().map(|cell| cell.value);
    values.clone().min().zip(values.max())
}
