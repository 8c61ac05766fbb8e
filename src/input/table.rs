//! Parsed tests as columns of values.
//!
//! A *level* is something that repeats: the passes of a `repeat`, the places of a list, the letters of a string. Each
//! of its *rows* belongs to a row of the level around it, and each name has a value for every row of its level. A
//! table may hold one test or many, so a rule is learnt and checked by the same code.

use std::ops::Range;

/// An index into `Spec::vars` and `Table::columns`.
pub type VarId = usize;
/// An index into `Spec::levels`. A level comes after the one around it.
pub type LevelId = usize;
/// The outermost level, with a row for each test.
pub const FILE: LevelId = 0;
/// The value of a name in a row whose line lacks it.
pub const ABSENT: i128 = i128::MIN;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub level: LevelId,
    pub row: usize,
}

#[derive(Debug, Clone)]
pub struct Table {
    /// A column may end early, where the rest of it is absent.
    pub columns: Vec<Vec<i128>>,
    levels: Vec<Rows>,
}

#[derive(Debug, Clone, Default)]
struct Rows {
    parent: LevelId,
    /// For each row of the parent, up to the last that has any: its first row here.
    starts: Vec<u32>,
    /// For each row here: its row in the parent.
    owners: Vec<u32>,
}

/// How far a table was filled.
pub struct Mark(Vec<usize>, Vec<(usize, usize)>);

impl Table {
    /// `parents` has the level around each level.
    pub fn new(vars: usize, parents: impl Iterator<Item = LevelId>) -> Self {
        let levels = parents.map(|parent| Rows { parent, ..Rows::default() }).collect();
        Self { columns: vec![Vec::new(); vars], levels }
    }

    pub fn rows(&self, level: LevelId) -> usize {
        self.levels[level].owners.len()
    }

    pub fn places(&self, level: LevelId) -> impl Iterator<Item = Place> + use<> {
        (0..self.rows(level)).map(move |row| Place { level, row })
    }

    /// Adds rows to those of `owner`, which no later row of the parent may have yet.
    pub fn add_rows(&mut self, level: LevelId, owner: usize, count: usize) {
        let rows = &mut self.levels[level];
        if rows.starts.len() <= owner {
            rows.starts.resize(owner + 1, rows.owners.len() as u32);
        }
        rows.owners.extend(std::iter::repeat_n(owner as u32, count));
    }

    pub fn clear_rows(&mut self, level: LevelId) {
        self.levels[level] = Rows { parent: self.levels[level].parent, ..Rows::default() };
    }

    #[inline]
    pub fn get(&self, var: VarId, row: usize) -> i128 {
        self.columns[var].get(row).copied().unwrap_or(ABSENT)
    }

    #[inline]
    pub fn set(&mut self, var: VarId, row: usize, value: i128) {
        let column = &mut self.columns[var];
        if row == column.len() {
            column.push(value);
        } else if let Some(known) = column.get_mut(row) {
            *known = value;
        } else {
            column.resize(row, ABSENT);
            column.push(value);
        }
    }

    /// The values of `var` in these rows, as far as its column goes.
    pub fn slice(&self, var: VarId, rows: Range<usize>) -> &[i128] {
        let column = &self.columns[var];
        &column[rows.start.min(column.len())..rows.end.min(column.len())]
    }

    pub fn values(&self, var: VarId) -> impl Iterator<Item = i128> + Clone {
        self.columns[var].iter().copied().filter(|&value| value != ABSENT)
    }

    pub fn cells(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    /// The row of `level` that `at` lies in. That level is its own, or one around it.
    #[inline]
    pub fn up(&self, mut at: Place, level: LevelId) -> Place {
        while at.level > level {
            let rows = &self.levels[at.level];
            at = Place { level: rows.parent, row: rows.owners[at.row] as usize };
        }
        at
    }

    /// The rows of `level` that lie in `scope`.
    pub fn within(&self, scope: Place, level: LevelId) -> Range<usize> {
        if level <= scope.level {
            return scope.row..scope.row + 1;
        }
        let rows = &self.levels[level];
        let owners = self.within(scope, rows.parent);
        let start = |owner: usize| rows.starts.get(owner).map_or(rows.owners.len(), |&start| start as usize);
        start(owners.start)..start(owners.end)
    }

    pub fn mark(&self) -> Mark {
        let levels = self.levels.iter().map(|rows| (rows.starts.len(), rows.owners.len()));
        Mark(self.columns.iter().map(Vec::len).collect(), levels.collect())
    }

    pub fn roll_back(&mut self, mark: &Mark) {
        self.columns.iter_mut().zip(&mark.0).for_each(|(column, &len)| column.truncate(len));
        for (rows, &(starts, owners)) in self.levels.iter_mut().zip(&mark.1) {
            rows.starts.truncate(starts);
            rows.owners.truncate(owners);
        }
    }
}

/// Each distinct value in rising order, with how often it occurs.
pub fn histogram(values: impl IntoIterator<Item = i128>) -> Vec<(i128, usize)> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}
