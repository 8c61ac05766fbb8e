//! Whether a test keeps the rules, and where it does not.

use std::ops::Range;

use super::bounds::Side;
use super::domain::UNBOUNDED;
use super::eval::Evaluator;
use super::expr::Expr;
use super::model::{Kind, Node, Purpose, Rule, Spec, text_of};
use super::operator::Op;
use super::read::error_at;
use super::table::{ABSENT, FILE, LevelId, Place, Table, VarId};
use crate::text::{ParseError, escape_line, quote};

/// A condition, and the first place where it does not hold.
pub struct Breach<'a> {
    pub rule: &'a Rule,
    condition: &'a Expr,
    at: Place,
}

/// How much a legal test asks of a reference.
pub struct Demand {
    /// Whether it keeps the `ref:` rules.
    pub suits_reference: bool,
    /// For each name, and then for each interval such as `l <= r`, how large it gets, on a scale of steps that could
    /// matter to a brute force.
    pub extents: Vec<u32>,
    /// Which of the extents are those of counts.
    pub counts: Vec<usize>,
    /// Such as "n = 10, a = 1000000000": the greatest magnitude of each.
    pub greatest: Vec<(String, i128)>,
}

impl Demand {
    /// Up to here an extent is the number itself.
    pub const SMALL: u32 = 32;

    fn extent(most: i128, is_count: bool) -> u32 {
        let steps = if is_count { 3.0 } else { 0.5 };
        match u32::try_from(most) {
            Ok(small @ ..=Self::SMALL) => small,
            _ => Self::SMALL + ((most as f64 / f64::from(Self::SMALL)).log2() * steps) as u32,
        }
    }
}

impl Spec {
    /// The error names the line, the token and the rule.
    pub fn validate(&self, test: &[u8]) -> Result<(), ParseError> {
        let table = self.read(test)?;
        self.first_breach(&table, false).map_or(Ok(()), |breach| Err(self.explain(test, &table, &breach)))
    }

    /// Whether a test that starts with the line `1` is one case of several.
    pub fn counts_cases_first(&self) -> bool {
        matches!(&self.layout[..], [Node::Line(header), Node::Repeat(level, ..)]
            if header.len() == 1 && self.levels[*level].count == Expr::Var(0))
    }

    /// `test` with single spaces and no stray empty lines, if that is all that keeps it from fitting the layout.
    pub fn respaced(&self, test: &[u8]) -> Option<Vec<u8>> {
        self.read(test).err()?;
        let spaced = |line: &[u8]| {
            Vec::from_iter(line.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty())).join(&b' ')
        };
        let lines = Vec::from_iter(test.trim_ascii_end().split(|&byte| byte == b'\n').map(spaced));
        let joined = |keeps_empty: bool| {
            let kept = lines.iter().filter(|line| keeps_empty || !line.is_empty());
            kept.flat_map(|line| line.iter().chain(b"\n")).copied().collect::<Vec<u8>>()
        };
        // An empty list at the end is an empty line, which is easily lost.
        [joined(true), [joined(true), vec![b'\n']].concat(), joined(false)]
            .into_iter()
            .find(|tidy| self.read(tidy).is_ok())
    }

    /// `None` if the test does not fit the layout.
    pub fn demand(&self, test: &[u8]) -> Option<Demand> {
        let table = self.read(test).ok()?;
        let (mut extents, mut counts, mut greatest) = (Vec::new(), Vec::new(), Vec::new());
        for (id, var) in
            self.vars.iter().enumerate().filter(|(_, var)| !matches!(var.kind, Kind::Letter | Kind::Tag(_)))
        {
            let most = table.values(id).map(i128::abs).max().unwrap_or(0) / var.unit();
            counts.extend(self.is_count(id).then_some(extents.len()));
            extents.push(Demand::extent(most, self.is_count(id)));
            greatest.push((var.value_name(), most));
        }
        for (low, high) in self.intervals() {
            let lengths =
                table.values(low).zip(table.values(high)).map(|(low, high)| high.saturating_sub(low));
            extents.push(Demand::extent(lengths.max().unwrap_or(0).max(0), false));
        }
        Some(Demand {
            suits_reference: self.breach_of(&table, |rule, _| rule.purpose == Purpose::Reference).is_none(),
            extents,
            counts,
            greatest,
        })
    }

    /// The names of one row that a rule puts in order, where a loop from one to the other could take long.
    fn intervals(&self) -> impl Iterator<Item = (VarId, VarId)> {
        let ordered =
            self.rules.iter().flat_map(|rule| &rule.conditions).filter_map(|condition| match condition {
                Expr::Binary(Op::AtMost, low, high) => Some((low.linear()?.0, high.linear()?.0)),
                _ => None,
            });
        ordered.filter(|&(low, high)| {
            self.vars[low].level == self.vars[high].level && self.vars[high].domain.range().1 > 1_000_000
        })
    }

    /// Each count that has an upper bound, by the name that `Demand::greatest` has.
    pub fn count_bounds(&self) -> impl Iterator<Item = (String, i128)> {
        let counts = self.vars.iter().enumerate().filter(|(id, _)| self.is_count(*id));
        counts.map(|(_, var)| (var.value_name(), var.domain.range().1)).filter(|it| it.1 < UNBOUNDED)
    }

    /// The greatest count in a test.
    pub fn count_of(&self, test: &[u8]) -> Option<i128> {
        let table = self.read(test).ok()?;
        (0..self.vars.len()).filter(|&var| self.is_count(var)).filter_map(|var| table.values(var).max()).max()
    }

    pub(super) fn first_breach(&self, table: &Table, is_for_reference: bool) -> Option<Breach<'_>> {
        self.breach_of(table, |rule, _| is_for_reference || rule.purpose != Purpose::Reference)
    }

    /// Among the conditions that `counts`.
    pub(super) fn breach_of(
        &self,
        table: &Table,
        counts: impl Fn(&Rule, &Expr) -> bool,
    ) -> Option<Breach<'_>> {
        self.rules.iter().find_map(|rule| {
            rule.conditions.iter().filter(|condition| counts(rule, condition)).find_map(|condition| {
                let level = self.level_of(condition).unwrap_or(FILE);
                let at = self.first_failing(table, condition, level, 0..table.rows(level))?;
                Some(Breach { rule, condition, at })
            })
        })
    }

    /// The first of these rows, which are of the condition's own level, in which it does not hold.
    pub(super) fn first_failing(
        &self,
        table: &Table,
        condition: &Expr,
        level: LevelId,
        rows: Range<usize>,
    ) -> Option<Place> {
        let evaluator = Evaluator::new(self);
        let fails = |at: &Place| !evaluator.holds(table, condition, *at);
        let place = |row| Place { level, row };
        // Most conditions bound a long list by what is the same for all of it, and then only its extremes matter.
        let bound = match condition {
            Expr::Binary(Op::AtMost, low, high) if level != FILE && rows.len() > 16 => {
                [(low, high, Side::Upper), (high, low, Side::Lower)].into_iter().find_map(
                    |(own, limit, side)| match **own {
                        Expr::Var(var)
                            if self.vars[var].level == level
                                && self.is_fixed_in(limit, self.parent(level)) =>
                        {
                            Some((var, side))
                        }
                        _ => None,
                    },
                )
            }
            _ => None,
        };
        let Some((var, side)) = bound else { return rows.map(place).find(fails) };
        let mut start = rows.start;
        while start < rows.end {
            let run =
                start..table.within(table.up(place(start), self.parent(level)), level).end.min(rows.end);
            let values = run.clone().zip(table.slice(var, run.clone())).filter(|cell| *cell.1 != ABSENT);
            let extreme = if side == Side::Upper {
                values.max_by_key(|cell| cell.1)
            } else {
                values.min_by_key(|cell| cell.1)
            };
            if extreme.is_some_and(|(row, _)| fails(&place(row))) {
                return run.map(place).find(fails);
            }
            start = run.end;
        }
        None
    }

    fn explain(&self, test: &[u8], table: &Table, &Breach { rule, condition, at }: &Breach) -> ParseError {
        let evaluator = Evaluator::new(self);
        evaluator.holds(table, condition, at);
        let at =
            evaluator.culprit.get().filter(|culprit| self.encloses(at.level, culprit.level)).unwrap_or(at);
        let mut vars = condition.vars();
        vars.sort_unstable();
        vars.dedup();
        // The value to point at is the last that the condition reads, or the first of a run.
        let row_of = |var: usize| match self.vars[var].level {
            level if self.encloses(level, at.level) => Some(table.up(at, level).row),
            level => table.within(table.up(at, self.common_level(level, at.level)), level).next(),
        };
        let start =
            vars.iter().rev().find_map(|&var| Some(self.locate(test, var, row_of(var)?))).unwrap_or(0);
        let value_of = |&id: &usize| {
            let var = &self.vars[id];
            if self.encloses(var.level, at.level) {
                let value = table.get(id, table.up(at, var.level).row);
                return (value != ABSENT).then(|| format!("{} is {}", var.value_name(), var.spell(value)));
            }
            let string = &self.vars[self.string_of(id)?.0];
            let word = self.encloses(string.level, at.level).then(|| evaluator.word(table, id, at))?.ok()?;
            Some(format!("{} is {}", string.name, quote(text_of(word))))
        };
        let figures =
            condition.parts().into_iter().filter(|part| matches!(part, Expr::Sum(..) | Expr::Call(_)));
        let figures = figures.filter(|part| {
            self.is_fixed_in(part, at.level) && part.vars().iter().all(|&var| self.vars[var].places() == 0)
        });
        let figures = figures.filter_map(|part| evaluator.value(table, part, at).ok()).enumerate().map(
            |(at, total)| format!("{} gives {total}", if at == 0 { "the run" } else { "the other side" }),
        );
        let facts = Vec::from_iter(vars.iter().filter_map(value_of).chain(figures)).join(" and ");
        let subject =
            if facts.is_empty() { "the run that starts here".into() } else { format!("{facts}, which") };
        error_at(test, start, &escape_line(format!("{subject} breaks `{}`", rule.text)))
    }
}
