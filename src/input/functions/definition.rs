//! What a function of runs is.

use std::ops::RangeInclusive;

use crate::input::domain::Domain;
use crate::input::table::ABSENT;
use crate::rng::Rng;

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub takes: Takes,
    /// How many runs it is given.
    pub runs: RangeInclusive<usize>,
    /// How many single values follow them.
    pub numbers: usize,
    /// Whether a string stands for its letters, and not for itself.
    pub reads_letters: bool,
    pub body: Body,
    /// Changes the columns so that the promise holds, as far as it can. The result is checked all the same.
    pub repair: Option<fn(&mut Draft)>,
    /// Whether its repair changes so little that a failing test may well go on failing.
    pub repairs_gently: bool,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// How its arguments are gathered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Takes {
    /// Side by side. A row that lacks one of them is left out.
    Rows,
    /// Each row has edges from its first value to the others.
    Edges,
    /// As `Rows`, over all the lines of a grid.
    Grid,
    /// Two runs that have nothing to do with each other's rows.
    Apart,
    /// Side by side: what a row takes away, and then what it adds. A row has only one of the two.
    History,
}

#[derive(Debug, Clone, Copy)]
pub enum Body {
    /// One number for the run, unless it is empty.
    Figure(fn(&Args) -> Option<i128>),
    /// A number for each value of the first column.
    Each(fn(&Args) -> Vec<i128>),
    /// The first row that breaks the promise. It is past the end where no one row is to blame.
    Promise(fn(&Args) -> Option<usize>),
}

#[derive(Debug)]
pub struct Args {
    pub columns: Vec<Vec<i128>>,
    pub numbers: Vec<i128>,
    /// Of a grid.
    pub width: usize,
}

/// Arguments that are being repaired, and what else they must keep.
pub struct Draft<'a> {
    pub args: Args,
    /// For each column. `None` for one that cannot be changed.
    pub domains: Vec<Option<Domain>>,
    /// The second column must be above the first by at least this.
    pub gap: Option<i128>,
    /// The first two columns must differ.
    pub differ: bool,
    /// The names of all the promises about these columns.
    pub promises: &'a [&'static str],
    pub shape: GraphShape,
    pub rng: &'a mut Rng,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum GraphShape {
    #[strum(to_string = "a random graph")]
    Random,
    #[strum(to_string = "a path")]
    Path,
    #[strum(to_string = "a star")]
    Star,
    #[strum(to_string = "a caterpillar")]
    Caterpillar,
    #[strum(to_string = "a binary tree")]
    Binary,
    #[strum(to_string = "a deep tree")]
    Deep,
    #[strum(to_string = "a path that ends in a star")]
    Broom,
    #[strum(to_string = "three paths from one vertex")]
    Spider,
}

impl Function {
    pub const fn new(name: &'static str, takes: Takes, runs: RangeInclusive<usize>, body: Body) -> Self {
        Self {
            name,
            takes,
            runs,
            numbers: 0,
            reads_letters: matches!(takes, Takes::Grid),
            body,
            repair: None,
            repairs_gently: false,
        }
    }

    pub const fn of_letters(self) -> Self {
        Self { reads_letters: true, ..self }
    }

    pub const fn built_by(self, repair: fn(&mut Draft)) -> Self {
        Self { repair: Some(repair), ..self }
    }

    pub const fn mended_by(self, repair: fn(&mut Draft)) -> Self {
        Self { repairs_gently: true, ..self.built_by(repair) }
    }
}

impl Takes {
    /// Leaves absent values out, with their entries in `rows`.
    pub fn drop_absent(self, columns: &mut [Vec<i128>], rows: &mut [Vec<u32>]) {
        if matches!(self, Self::History | Self::Edges)
            || !columns.iter().any(|column| column.contains(&ABSENT))
        {
            return;
        }
        let together = if self == Self::Apart { 1 } else { columns.len() };
        for (columns, rows) in columns.chunks_mut(together).zip(rows.chunks_mut(together)) {
            let kept = Vec::from_iter(
                (0..columns[0].len()).filter(|&row| columns.iter().all(|column| column[row] != ABSENT)),
            );
            columns.iter_mut().for_each(|column| *column = kept.iter().map(|&row| column[row]).collect());
            rows.iter_mut().for_each(|rows| *rows = kept.iter().map(|&row| rows[row]).collect());
        }
    }
}

impl Args {
    pub fn first(&self) -> &[i128] {
        &self.columns[0]
    }

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = i128> {
        self.columns.iter().map(move |column| column[row])
    }

    pub fn pairs(&self) -> Vec<(i128, i128)> {
        self.columns[0].iter().copied().zip(self.columns[1].iter().copied()).collect()
    }

    pub fn set_pairs(&mut self, pairs: impl IntoIterator<Item = (i128, i128)>) {
        for (row, (a, b)) in (0..self.len()).zip(pairs) {
            (self.columns[0][row], self.columns[1][row]) = (a, b);
        }
    }
}

impl Draft<'_> {
    pub fn promises(&self, name: &str) -> bool {
        self.promises.contains(&name)
    }

    pub fn range(&self, column: usize) -> Option<(i128, i128)> {
        self.domains[column].as_ref().map(Domain::range).filter(|(low, high)| low <= high)
    }

    /// Any value that the column may have.
    pub fn draw(&mut self, column: usize) -> Option<i128> {
        let (low, high) = self.range(column)?;
        self.domains[column].as_ref()?.near(self.rng.between(low, high), (low, high))
    }
}

/// A promise that is about the whole run.
pub fn unless(holds: bool) -> Option<usize> {
    (!holds).then_some(usize::MAX)
}
