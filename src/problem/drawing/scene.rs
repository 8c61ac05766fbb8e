//! A drawing that changes step by step: lines that advance over a grid.

use std::ops::RangeInclusive;

use super::direction::Direction;
use super::meaning::Meaning;

/// A row and a column.
pub type Position = (i32, i32);

/// What happens in one instance. All its text is safe to print.
#[derive(Debug, Clone)]
pub struct Scene {
    pub title: String,
    pub ground: Ground,
    /// Named places, such as the goal.
    pub labels: Vec<(Position, &'static str)>,
    pub tracks: Vec<Track>,
    pub remarks: Vec<Caption>,
    /// What a step is called: "move".
    pub step_noun: &'static str,
    pub steps: RangeInclusive<usize>,
    /// The step to show first.
    pub deciding: usize,
    /// Sentences that say what happens.
    pub caption: Vec<String>,
}

/// What stays the same at every step.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Ground {
    pub floor: Floor,
    pub rows: RangeInclusive<i32>,
    pub columns: RangeInclusive<i32>,
    /// The sides on which the outermost row or column is a wall.
    pub walls: Vec<Direction>,
    pub forks: Vec<Divergence>,
    /// Steps that can be taken, where no one route is to be shown.
    pub open_ways: Vec<[Position; 2]>,
}

/// How the grid is drawn and travelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Floor {
    /// A board, on which a track fills its squares.
    Squares,
    /// Roads, on which a track keeps to the right, so that its two directions can be told apart.
    Crossings,
}

/// The ways on from a cell, for one direction of arrival.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Divergence {
    pub at: Position,
    pub heading: Direction,
    pub exits: Vec<Direction>,
}

/// A line whose front takes one more of its cells at each step, until they run out.
#[derive(Debug, Clone)]
pub struct Track {
    pub name: &'static str,
    pub meaning: Meaning,
    pub cells: Vec<Position>,
    /// The number of cells that it always covers, if its end follows its front. Otherwise it grows from one.
    pub length: Option<usize>,
}

impl Track {
    /// The indices of the cells that it covers, `taken` steps after the scene's first.
    pub fn covered(&self, taken: usize) -> std::ops::Range<usize> {
        let end = (self.length.unwrap_or(1) + taken).min(self.cells.len());
        self.length.map_or(0, |length| end.saturating_sub(length))..end
    }
}

/// A mark on a cell during some steps.
#[derive(Debug, Clone)]
pub struct Caption {
    pub at: Position,
    pub steps: RangeInclusive<usize>,
    pub meaning: Meaning,
    pub text: &'static str,
}
