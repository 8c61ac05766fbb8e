//! Edits that add, remove or move whole rows: cases, lines, values of a list, letters.

use std::ops::Range;

use super::edits::Editing;
use crate::input::model::{Form, letters_of};
use crate::input::rebuild::rebuild;
use crate::input::table::{FILE, LevelId, Place, VarId};

impl Editing<'_> {
    /// `run` has rows of `level`, and `row` is one of them.
    pub(super) fn edit_rows(&mut self, level: LevelId, run: Range<usize>, row: usize) -> Option<()> {
        let (length, start) = (run.len(), row - run.start);
        let most = self.rng.pick(&[1, 2, 4, length]).min(length - start);
        let part = start..start + self.rng.within(1..=most);
        let mut order = Vec::from_iter(0..length);
        match self.rng.below(8) {
            0 | 1 => _ = order.drain(part),
            2 => _ = order.drain(if self.rng.one_in(2) { 0..start } else { start + 1..length }),
            3 | 4 => _ = order.splice(start..start, part),
            5 => {
                let place = self.rng.below(length + 1);
                order.splice(place..place, part);
            }
            6 => order.swap(start, self.rng.below(length)),
            _ => order.reverse(),
        }
        self.reorder(level, run, &order)
    }

    /// Puts a word of the spec's or of the program's in place of a string, or into it.
    pub(super) fn put_word(&mut self, letters: VarId, run: Range<usize>, row: usize) -> Option<()> {
        let (word, is_whole) = match self.spec.string_of(letters)?.1 {
            Form::Words(listed) => (listed[self.rng.below(listed.len())].clone(), true),
            _ => (
                letters_of(&self.hints.words[self.rng.pick_from(0..self.hints.words.len())?]),
                self.rng.one_in(3),
            ),
        };
        let (level, mut start) = (self.spec.vars[letters].level, row);
        if is_whole {
            start = run.start;
            self.reorder(level, run.clone(), &vec![0; word.len()])?;
        } else if self.rng.one_in(2) {
            let place = row - run.start;
            let order = (0..place).chain(std::iter::repeat_n(place, word.len())).chain(place..run.len());
            self.reorder(level, run.clone(), &Vec::from_iter(order))?;
        }
        word.into_iter().zip(start..).for_each(|(letter, row)| self.set(letters, row, letter));
        Some(())
    }

    /// Gives a run the rows at these places of it. Other runs with the same count, as in a grid, may follow.
    fn reorder(&mut self, level: LevelId, run: Range<usize>, order: &[usize]) -> Option<()> {
        let (spec, table, mut columns) = (self.spec, &self.table, self.table.columns.clone());
        let (first, growth) = (Place { level, row: run.start }, order.len() as i128 - run.len() as i128);
        let mut together = run.clone();
        match spec.levels[level].count.linear() {
            _ if level == FILE => return None,
            Some((count, 1, _)) if growth != 0 || self.rng.one_in(2) => {
                let scope = table.up(first, spec.vars[count].level);
                *columns[count].get_mut(scope.row)? += growth;
                together = table.within(scope, level);
            }
            _ => {}
        }
        self.table = rebuild(spec, table, &columns, |own, rows| {
            let is_chosen = own == level && together.contains(&rows.start) && rows.len() == run.len();
            let chosen = is_chosen.then(|| Vec::from_iter(order.iter().map(|place| rows.start + place)));
            chosen.unwrap_or_else(|| rows.collect()).into_iter()
        })?;
        Some(())
    }
}
