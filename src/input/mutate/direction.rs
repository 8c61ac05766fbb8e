//! Values of a test that move together, so that a search can measure their effect and then say how far they go.

use super::edits::Editing;
use crate::input::model::Spec;
use crate::input::table::{ABSENT, Table, VarId};

/// The cells that move, each up (1) or down (-1).
#[derive(Clone, PartialEq)]
pub struct Direction(Vec<(VarId, usize, i128)>);

impl Direction {
    /// How far it can go, backwards and forwards, before a value leaves its name's range.
    pub(super) fn room(&self, spec: &Spec, table: &Table) -> (i128, i128) {
        let each =
            self.0.iter().filter(|cell| table.get(cell.0, cell.1) != ABSENT).map(|&(var, row, sign)| {
                let ((low, high), value) = (spec.vars[var].domain.range(), table.get(var, row));
                if sign > 0 { (low - value, high - value) } else { (value - high, value - low) }
            });
        let most = i128::from(u64::MAX);
        each.fold((-most, most), |room, own| (room.0.max(own.0.min(0)), room.1.min(own.1.max(0))))
    }
}

impl Editing<'_> {
    /// Mostly one value. Several keep a sum, a difference or an equality that an earlier comparison needs.
    pub(super) fn direction(&mut self) -> Option<Direction> {
        let (a, b) = self.hints.compared?;
        let operand = self.rng.pick(&[a, b]);
        // A value that is compared nearly as it is stands out.
        let cells = Vec::from_iter((0..self.rng.pick(&[1, 1, 4, 16])).filter_map(|_| self.cell()));
        let (var, run, row) =
            cells.into_iter().min_by_key(|(var, _, row)| self.get(*var, *row).abs_diff(operand))?;
        let (spec, value) = (self.spec, self.get(var, row));
        let free = || (0..spec.vars.len()).filter(|&other| !self.sets_layout(other));
        let mut cells = Vec::from_iter(
            free().flat_map(|other| (0..self.table.columns[other].len()).map(move |row| (other, row, 1))),
        );
        match self.rng.below(12) {
            0 => cells.retain(|cell| cell.1 == row && spec.vars[cell.0].level == spec.vars[var].level),
            1 => cells.retain(|cell| self.get(cell.0, cell.1) == value),
            2 => cells.retain(|cell| cell.0 == var && run.contains(&cell.1)),
            3 | 4 => {
                cells =
                    Vec::from_iter(self.cell().map(|(other, _, row)| (other, row, self.rng.pick(&[1, -1]))))
            }
            5 => {
                cells = vec![(
                    var,
                    self.rng.pick(&[run.start + run.end - 1 - row, (row + 1).min(run.end - 1)]),
                    1,
                )]
            }
            _ => cells.clear(),
        }
        cells.retain(|cell| (cell.0, cell.1) != (var, row));
        cells.push((var, row, 1));
        Some(Direction(cells))
    }

    pub(super) fn go(&mut self, direction: &Direction, steps: i128) {
        for &(var, row, sign) in &direction.0 {
            self.set(var, row, self.get(var, row) + sign * steps);
        }
    }
}
