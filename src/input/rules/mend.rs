//! Repairs after an edit, for the rules where the repair is evident. The result is checked all the same.

use super::grid::Pattern;
use super::measure::Measure;
use super::quantity::Quantity;
use super::rule::{Rule, Rules};
use crate::input::syntax::{Grammar, Kind};
use crate::input::table::{Cell, FieldId, Table, lookup, position};

impl Rules {
    /// Whether anything was changed. No count is touched, so the table still fits the grammar.
    pub fn mend(&self, grammar: &Grammar, table: &mut Table) -> bool {
        let is_free =
            |field: &FieldId| !grammar.is_count(*field) && !matches!(grammar.kind(*field), Kind::Tag(_));
        let before = table.columns.clone();
        for rule in &self.rules {
            match rule {
                Rule::Permutation { field, depth, base } if is_free(field) => {
                    rank(&mut table.columns[*field], *depth, *base)
                }
                Rule::Grid(Pattern::Symmetric, field) if is_free(field) => {
                    mirror(&mut table.columns[*field], grammar.depth(*field))
                }
                Rule::AtMost(Quantity::Field(low), Quantity::Field(high), ..=0)
                    if self.are_ends(*low, *high, grammar) =>
                {
                    put_in_order(table, *low, *high);
                }
                Rule::AtMost(Quantity::Field(low), high, slack) if is_free(low) => {
                    cap(grammar, table, *low, high, *slack)
                }
                Rule::Grows { field, size, envelope } if is_free(field) => {
                    let sizes = table.columns[*size].clone();
                    for cell in &mut table.columns[*field] {
                        let safe =
                            lookup(&sizes, grammar.depth(*size), cell.at).and_then(|size| envelope.at(size));
                        cell.value = safe.map_or(cell.value, |(_, most)| cell.value.min(most));
                    }
                }
                Rule::Between(Quantity::Measured(Measure::Sum, of, depth), low, high) if low == high => {
                    if let Quantity::Field(field) = &**of
                        && is_free(field)
                    {
                        make_up(&mut table.columns[*field], *depth, *low);
                    }
                }
                _ => {}
            }
        }
        table.columns != before
    }

    /// Whether the two name vertices or positions of one thing, side by side on a line.
    fn are_ends(&self, a: FieldId, b: FieldId, grammar: &Grammar) -> bool {
        let of = |field| self.indices.iter().find(|index| index.field == field).map(|index| index.of);
        grammar.fields[a] == grammar.fields[b] && of(a).is_some() && of(a) == of(b)
    }
}

fn runs(column: &mut [Cell], depth: usize) -> impl Iterator<Item = &mut [Cell]> {
    column.chunk_by_mut(move |a, b| a.at.up_to(depth) == b.at.up_to(depth))
}

fn rank(column: &mut [Cell], depth: usize, base: i128) {
    for run in runs(column, depth) {
        let mut cells: Vec<&mut Cell> = run.iter_mut().collect();
        cells.sort_by_key(|cell| cell.value);
        cells.into_iter().zip(base..).for_each(|(cell, rank)| cell.value = rank);
    }
}

fn mirror(column: &mut [Cell], depth: usize) {
    for index in 0..column.len() {
        let Cell { at, value, .. } = column[index];
        let opposite = at.up_to(depth - 2).with(depth - 1, at.step(depth)).with(depth, at.step(depth - 1));
        if let Some(twin) = position(column, depth, opposite).filter(|&twin| column[twin].value > value) {
            column[twin].value = value;
        }
    }
}

fn put_in_order(table: &mut Table, low: FieldId, high: FieldId) {
    let Ok([low, high]) = table.columns.get_disjoint_mut([low, high]) else { return };
    for (low, high) in low.iter_mut().zip(high).filter(|(low, high)| low.value > high.value) {
        std::mem::swap(&mut low.value, &mut high.value);
    }
}

fn cap(grammar: &Grammar, table: &mut Table, field: FieldId, limit: &Quantity, slack: i128) {
    let limits = limit.series(grammar, table);
    if limits.depth > grammar.depth(field) {
        return;
    }
    let (depth, limits) = (limits.depth, limits.cells.into_owned());
    for cell in &mut table.columns[field] {
        cell.value =
            lookup(&limits, depth, cell.at).map_or(cell.value, |limit| cell.value.min(limit + slack));
    }
}

/// Gives the last value of each run what the run lacks of `sum`.
fn make_up(column: &mut [Cell], depth: usize, sum: i128) {
    for run in runs(column, depth) {
        let lack = sum - run.iter().map(|cell| cell.value).sum::<i128>();
        run[run.len() - 1].value += lack;
    }
}
