//! Edits of a test's values. They may break rules, which are mended afterwards.

use std::ops::Range;

use super::hints::Hints;
use crate::input::model::{Form, Kind, Spec};
use crate::input::table::{ABSENT, Place, Table, VarId};
use crate::rng::Rng;

/// No count is raised beyond this, except to a value that the program compares.
const MOST_ROWS: i128 = 3_000;

pub struct Editing<'a> {
    pub spec: &'a Spec,
    pub table: Table,
    pub hints: &'a Hints<'a>,
    pub rng: &'a mut Rng,
    /// Whether a count, or the choice of a line, has changed.
    pub changes_layout: bool,
}

impl Editing<'_> {
    pub fn edit(&mut self) -> Option<()> {
        if let Some((a, b)) = self.hints.compared.filter(|_| self.rng.one_in(2)) {
            let (from, to) = self.rng.pick(&[(a, b), (b, a)]);
            let to = to + self.rng.pick(&[0, 0, 0, 0, -1, 1]);
            return if self.rng.one_in(3) { self.replace(from, to) } else { self.move_by(from, to) };
        }
        for _ in 0..self.rng.pick(&[1, 1, 1, 2, 2, 4]) {
            let (var, run, row) = self.cell()?;
            match (self.rng.below(8), self.spec.string_of(var)) {
                (0 | 1, _) if self.edit_rows(self.spec.vars[var].level, run.clone(), row).is_some() => {}
                (choice, Some((_, form)))
                    if (choice == 2 || matches!(form, Form::Words(_)))
                        && self.put_word(var, run.clone(), row).is_some() => {}
                (3 | 4, _) if run.len() > 1 => self.edit_run(var, run, row),
                _ => self.edit_value(var, row),
            }
        }
        Some(())
    }

    pub(super) fn sets_layout(&self, var: VarId) -> bool {
        let presences = self.spec.vars.iter().filter_map(|var| var.presence.as_ref());
        self.spec.is_count(var)
            || matches!(self.spec.vars[var].kind, Kind::Tag(_))
            || presences.into_iter().any(|it| it.mentions(var))
    }

    /// A name, one of its runs, and a row of that. The ends and the middle of a run are likelier.
    pub(super) fn cell(&mut self) -> Option<(VarId, Range<usize>, usize)> {
        let weight = |var: VarId| {
            if self.table.columns[var].is_empty() {
                0
            } else if self.sets_layout(var) {
                1
            } else {
                3
            }
        };
        let vars =
            Vec::from_iter((0..self.spec.vars.len()).flat_map(|var| std::iter::repeat_n(var, weight(var))));
        let var = self.rng.pick_from(vars)?;
        let (level, rows) = (self.spec.vars[var].level, self.table.columns[var].len());
        let row = self.rng.below(rows);
        let run = self.table.within(self.table.up(Place { level, row }, self.spec.parent(level)), level);
        let run = run.start..run.end.min(rows);
        let row = self.rng.pick(&[row, row, row, run.start, run.end - 1, (run.start + run.end) / 2]);
        Some((var, run, row))
    }

    /// Sets the nearest value that the name may have, unless the row lacks it.
    pub(super) fn set(&mut self, var: VarId, row: usize, value: i128) {
        let (domain, old) = (&self.spec.vars[var].domain, self.table.get(var, row));
        let is_compared =
            self.hints.compared.is_some_and(|(a, b)| value.abs_diff(a).min(value.abs_diff(b)) < 2);
        let value =
            if self.spec.is_count(var) && !is_compared { value.min(MOST_ROWS.max(old)) } else { value };
        if let Some(value) = domain.near(value, domain.range()).filter(|&value| old != ABSENT && value != old)
        {
            self.changes_layout |= self.sets_layout(var);
            self.table.set(var, row, value);
        }
    }

    /// The value in a cell, with 0 for none.
    pub(super) fn get(&self, var: VarId, row: usize) -> i128 {
        Some(self.table.get(var, row)).filter(|&value| value != ABSENT).unwrap_or(0)
    }

    fn any_value(&mut self) -> i128 {
        self.cell().map_or(0, |(var, _, row)| self.get(var, row))
    }

    /// For a value of the input that is compared as it is.
    fn replace(&mut self, from: i128, to: i128) -> Option<()> {
        let cells = self.table.columns.iter().enumerate().flat_map(|(var, column)| {
            (0..column.len()).filter(move |&row| column[row] == from).map(move |row| (var, row))
        });
        let cells = Vec::from_iter(cells);
        let (one, is_for_all) = (self.rng.pick_from(cells.iter().copied())?, self.rng.one_in(4));
        cells
            .into_iter()
            .filter(|&cell| cell == one || is_for_all && cell.0 == one.0)
            .for_each(|(var, row)| self.set(var, row, to));
        Some(())
    }

    /// For a sum, a remainder, an xor, a product or a number of values that is compared.
    fn move_by(&mut self, from: i128, to: i128) -> Option<()> {
        let (var, run, row) = self.cell()?;
        let (old, gap) = (self.get(var, row), (to - from) * self.rng.pick(&[1, 1, -1]));
        let factor = if self.rng.one_in(2) { self.any_value() } else { self.hints.number(self.rng) };
        match self.rng.below(10) {
            0 => self.set(var, row, old ^ from ^ to),
            1 => self.set(var, row, old.checked_mul(to)?.checked_div(from)?),
            2 | 3 => self.set(var, row, old + gap.checked_div(factor)?),
            4 => {
                let part = gap >> self.rng.below(gap.abs().max(1).ilog2() as usize + 1);
                self.set(var, row, old + part);
            }
            5 => {
                let end = run.end.min(row + 1 + gap.abs().min(MOST_ROWS) as usize);
                let step = self.rng.pick(&[0, 0, 1, -1]);
                (row..end).for_each(|later| self.set(var, later, old + step * (later - row) as i128));
            }
            // What one value has no room for goes to the next.
            _ => {
                _ = (row..run.end).chain(run.start..row).try_fold(gap, |left, row| {
                    let old = self.get(var, row);
                    self.set(var, row, old + left);
                    Some(left - (self.get(var, row) - old)).filter(|&left| left != 0)
                })
            }
        }
        Some(())
    }

    fn edit_value(&mut self, var: VarId, row: usize) {
        let (own, old) = (&self.spec.vars[var], self.get(var, row));
        let ((low, high), sign) = (own.domain.range(), self.rng.pick(&[1, -1]));
        let value = match self.rng.below(10) {
            0 | 1 => self.hints.number(self.rng) * if low < 0 { sign } else { 1 } * own.unit().min(1 << 60),
            2 => self.any_value() + self.rng.pick(&[0, 0, 0, 1, -1]),
            3 => self.any_value() + sign * self.any_value(),
            4 => self.rng.pick(&[low, high, 0, 2 * old, old / 2, -old]),
            5 if !self.spec.is_count(var) && low <= high => self.rng.between(low, high),
            6 if !self.spec.is_count(var) => {
                old + sign * (1 << self.rng.below(old.abs().max(1).ilog2() as usize + 1))
            }
            7 => {
                let unit = self.hints.number(self.rng).max(1);
                old / unit * unit
            }
            _ => old + sign * self.rng.pick(&[1, 1, 1, 2, 3, 8]),
        };
        self.set(var, row, value);
    }

    fn edit_run(&mut self, var: VarId, run: Range<usize>, row: usize) {
        let other = self.rng.within(run.start..=run.end - 1);
        let part = if self.rng.one_in(4) { run } else { row.min(other)..row.max(other) + 1 };
        let beside = (0..self.spec.vars.len())
            .filter(|&it| self.spec.vars[it].level == self.spec.vars[var].level && !self.sets_layout(it));
        let (beside, old) = (Vec::from_iter(beside), self.get(var, row));
        let mut values = Vec::from_iter(part.clone().map(|row| self.get(var, row)));
        match self.rng.below(10) {
            0 => values.sort_unstable(),
            1 => values.reverse(),
            2 => values.fill(old),
            3 => values.rotate_left(1),
            4 => {
                let step = self.rng.pick(&[1, -1, 2]);
                values.iter_mut().zip(0..).for_each(|(value, place)| *value = old + step * place);
            }
            5 => {
                let (period, is_mirror) = (self.rng.within(1..=values.len()), self.rng.one_in(2));
                (0..values.len()).for_each(|at| {
                    values[at] = values[if is_mirror { values.len() - 1 - at } else { at % period }]
                });
            }
            6 if let (low, high) = self.spec.vars[var].domain.range()
                && low <= high =>
            {
                let high = high.min(low + self.rng.pick(&[3, 100, high - low]));
                values.fill_with(|| self.rng.between(low, high));
            }
            // Whole rows: one is copied over another, or the two change places.
            choice => {
                for var in beside {
                    let (own, others) = (self.get(var, row), self.get(var, other));
                    self.set(var, row, others);
                    self.set(var, other, if choice == 7 { others } else { own });
                }
                return;
            }
        }
        part.zip(values).for_each(|(row, value)| self.set(var, row, value));
    }
}
