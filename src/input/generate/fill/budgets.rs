//! Keeps a bounded sum within its bound while its terms are chosen one by one.

use super::{Allowance, Column, Filler};
use crate::input::bounds::Side;
use crate::input::domain::UNBOUNDED;
use crate::input::expr::Expr;
use crate::input::generate::plan::Total;
use crate::input::generate::recipe::{Counts, Recipe};
use crate::input::operator::Gap;
use crate::input::table::Place;

impl Filler<'_> {
    fn cost(&mut self, column: &Column, budget: &Total, at: Place, value: i128) -> i128 {
        self.table.set(column.step.var, at.row, value);
        let cost = column.evaluator.value(&self.table, &budget.each, at);
        cost.unwrap_or_else(|gap| if gap == Gap::Absent { 0 } else { UNBOUNDED })
            .clamp(-UNBOUNDED / 8, UNBOUNDED / 8)
    }

    /// The part of `range` that leaves every budget enough for the later rows.
    pub(super) fn affordable(
        &mut self,
        column: &mut Column,
        recipe: &Recipe,
        at: Place,
        own: (i128, i128),
    ) -> Option<(i128, i128)> {
        let mut range = own;
        for index in 0..column.budgets.len() {
            if at.row >= column.allowances[index].end {
                column.allowances[index] = self.allowance(column, index, at)?;
            }
            let (budget, Allowance { end, slack }) = (&column.budgets[index], column.allowances[index]);
            let (side, left) = (budget.side, (end - at.row) as i128);
            let share = match recipe.counts {
                _ if side == Side::Lower || self.ranks.is_some() || left == 1 => slack,
                Counts::LargeThenSmall if at.row == 0 => slack - slack / 4,
                Counts::Largest | Counts::OneHuge => slack / left,
                _ => (2 * slack / left + 1).min(slack),
            };
            let base = self.cost(column, budget, at, side.other().of(own));
            let (mut good, mut bad) = (side.other().of(range), side.of(range));
            if budget.each == Expr::Var(column.step.var) {
                good = side.of((base - share, base + share)).clamp(range.0, range.1);
            } else {
                // Most tests are far smaller than the budget, so this doubles from the cheap end before it halves.
                let (sign, mut stride) = (side.of((-1, 1)), 4);
                bad += sign;
                while (bad - good).abs() > 1 {
                    let next = good + sign * stride.min((bad - good).abs() / 2);
                    *if (self.cost(column, budget, at, next) - base).abs() <= share {
                        &mut good
                    } else {
                        &mut bad
                    } = next;
                    stride = stride.saturating_mul(16);
                }
            }
            range = side.narrow(range, good);
        }
        Some(range)
    }

    fn allowance(&mut self, column: &Column, index: usize, at: Place) -> Option<Allowance> {
        let (budget, var) = (&column.budgets[index], column.step.var);
        let end = self.table.within(self.table.up(at, budget.run.scope), column.level).end;
        let Ok(limit) = column.evaluator.value(&self.table, &budget.limit, at) else {
            return Some(Allowance { end, slack: UNBOUNDED / 8 });
        };
        let mut sum = 0i128;
        for at in (at.row..end).map(|row| Place { row, ..at }) {
            if column.evaluator.is_present(&self.table, self.spec.vars[var].presence.as_ref(), at) {
                let cheapest = budget.side.other().of(self.range_at(column, at));
                sum =
                    sum.saturating_add(self.cost(column, budget, at, cheapest)).clamp(-UNBOUNDED, UNBOUNDED);
            }
        }
        self.table.columns[var].truncate(at.row);
        let slack = budget.side.of((sum - limit, limit - sum)).min(UNBOUNDED / 8);
        // The budget for the test's size gives way to the rules.
        (slack >= 0 || index >= column.step.budgets.len()).then_some(Allowance { end, slack: slack.max(0) })
    }

    pub(super) fn spend(&mut self, column: &mut Column, at: Place, value: i128, own: (i128, i128)) {
        for index in 0..column.budgets.len() {
            let budget = &column.budgets[index];
            let extra = self.cost(column, budget, at, value)
                - self.cost(column, budget, at, budget.side.other().of(own));
            column.allowances[index].slack = (column.allowances[index].slack - extra.abs()).max(0);
        }
    }
}
