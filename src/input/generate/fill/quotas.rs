//! Meets a rule on how many values keep a condition, such as one start in a grid.

use super::{Column, Filler};
use crate::input::bounds::Side;
use crate::input::expr::Expr;
use crate::input::table::{ABSENT, Place, Table};

impl Filler<'_> {
    /// Changes values at random places until the right number of them keep the quota's condition.
    pub(super) fn meet_quota(&mut self, column: &Column, index: usize, scope: Place) -> Option<()> {
        let (var, quotas) = (column.step.var, &column.step.quotas);
        let (quota, evaluator) = (&quotas[index], &column.evaluator);
        let Ok(limit) = evaluator.value(&self.table, &quota.limit, scope) else { return Some(()) };
        let keeps = |table: &Table, each: &Expr, row| {
            evaluator.is_present(table, Some(each), Place { level: column.level, row })
        };
        let all = self.table.within(scope, column.level);
        let kept =
            evaluator.value(&self.table, &Expr::Sum(quota.each.clone().into(), quota.run), scope).ok()?;
        evaluator.forget();
        let mut changes = quota.side.of((limit - kept, kept - limit));
        // A few places are enough to choose from where nearly all will do.
        let step = if quota.side == Side::Lower && changes > 0 && kept + 64 * changes < all.len() as i128 / 64
        {
            all.len() / 64 / changes as usize
        } else {
            1
        };
        let some = all.skip(self.rng.below(step)).step_by(step).filter(|_| changes > 0);
        let is_open = |&row: &usize| {
            self.table.get(var, row) != ABSENT
                && keeps(&self.table, &quota.each, row) == (quota.side == Side::Upper)
        };
        let (mut rows, symbol) = (
            Vec::from_iter(some.filter(is_open)),
            quota.each.parts().last().and_then(|last| last.constant()),
        );
        if step > 1 && self.rng.one_in(2) {
            // The corners are where a start and a goal are furthest apart.
            let ends = self.table.within(scope, column.level);
            let corners = Vec::from_iter(
                [ends.start, ends.end - 1]
                    .into_iter()
                    .filter(|&row| !quotas.iter().any(|it| keeps(&self.table, &it.each, row))),
            );
            rows = if corners.len() as i128 >= changes && self.table.get(var, corners[0]) != ABSENT {
                corners
            } else {
                rows
            };
        }
        let symbol =
            symbol.and_then(|symbol| i128::try_from(symbol).ok()).filter(|_| quota.side == Side::Lower);
        let earlier = Vec::from_iter(
            quotas[..index].iter().map(|other| &other.each).filter(|each| **each != quota.each),
        );
        // The commonest other value takes the place of those that are too many, which keeps an open grid open.
        let mut favourite = symbol;
        while changes > 0 {
            let row =
                rows.swap_remove(Some(rows.len()).filter(|&left| left > 0).map(|left| self.rng.below(left))?);
            let (at, old) = (Place { level: column.level, row }, self.table.get(var, row));
            let (range, before) = (
                self.range_at(column, at),
                Vec::from_iter(earlier.iter().map(|each| keeps(&self.table, each, row))),
            );
            let changed = (0..24).find_map(|attempt| {
                let drawn = if column.listed.is_empty() {
                    self.rng.between(range.0, range.1)
                } else {
                    self.rng.pick(&column.listed)
                };
                let value = column.domain.near(favourite.filter(|_| attempt == 0).unwrap_or(drawn), range)?;
                let is_changed = self.accepts(column, at, value)
                    && keeps(&self.table, &quota.each, row) == (quota.side == Side::Lower);
                (is_changed
                    && earlier.iter().zip(&before).all(|(each, was)| keeps(&self.table, each, row) == *was))
                .then_some(value)
            });
            self.table.set(var, row, changed.unwrap_or(old));
            (favourite, changes) = (favourite.or(changed), changes - i128::from(changed.is_some()));
        }
        Some(())
    }
}
