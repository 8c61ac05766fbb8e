//! Parsed tests as columns of values: one column for each field of the grammar.
//!
//! A table may hold one test or every sample at once, so a rule is learnt and checked by the same code.

/// An index into `Grammar::fields` and `Table::columns`.
pub type FieldId = usize;

/// Where a value stands: its test, then its turn in each loop around it. Paths sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(u128);

impl Path {
    const BITS: usize = 24;
    /// Test, case, line, token, letter.
    const STEPS: usize = 5;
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

/// One number, letter, tag or line ending.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub at: Path,
    pub value: i128,
    /// Its place in the text, among the cells of all columns.
    pub order: usize,
}

impl Cell {
    /// A figure that is worked out from the text, and so has no place in it.
    pub fn derived(at: Path, value: i128) -> Self {
        Self { at, value, order: 0 }
    }
}

#[derive(Debug, Clone)]
pub struct Table {
    /// Each sorted by path.
    pub columns: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(fields: usize) -> Self {
        Self { columns: vec![Vec::new(); fields] }
    }
}

/// The position in `column`, which is `depth` loops deep, of the cell that is in force at `at`.
pub fn position(column: &[Cell], depth: usize, at: Path) -> Option<usize> {
    let wanted = at.up_to(depth);
    column.binary_search_by(|cell| cell.at.cmp(&wanted)).ok()
}

pub fn lookup(column: &[Cell], depth: usize, at: Path) -> Option<i128> {
    position(column, depth, at).map(|found| column[found].value)
}

/// The runs of cells that share their turns down to `depth`.
pub fn groups(column: &[Cell], depth: usize) -> impl Iterator<Item = &[Cell]> {
    column.chunk_by(move |a, b| a.at.up_to(depth) == b.at.up_to(depth))
}

/// The cells that share their turns down to `depth` with `at`.
pub fn within(column: &[Cell], depth: usize, at: Path) -> &[Cell] {
    let scope = at.up_to(depth);
    let start = column.partition_point(|cell| cell.at < scope);
    let length = column[start..].partition_point(|cell| cell.at.up_to(depth) == scope);
    &column[start..start + length]
}

pub fn values(cells: &[Cell]) -> Vec<i128> {
    cells.iter().map(|cell| cell.value).collect()
}

/// The least and the greatest value.
pub fn span(cells: &[Cell]) -> Option<(i128, i128)> {
    let first = cells.first()?.value;
    Some(cells.iter().fold((first, first), |(low, high), cell| (low.min(cell.value), high.max(cell.value))))
}

/// Each distinct value in rising order, with how often it occurs.
pub fn histogram(mut values: Vec<i128>) -> Vec<(i128, usize)> {
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}
