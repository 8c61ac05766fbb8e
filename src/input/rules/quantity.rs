//! The things that rules speak of: a field's values, or figures worked out from them.

use std::borrow::Cow;

use super::measure::Measure;
use crate::input::syntax::{Grammar, LoopId};
use crate::input::table::{Cell, FieldId, Table, groups, lookup, values};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Quantity {
    Field(FieldId),
    /// The turn, from 1, of the field's loop at this depth.
    Position(FieldId, usize),
    /// Each innermost run of the field, a word or a row, as one number. Words keep their order.
    Whole(FieldId),
    /// The fields of a line as one number.
    Record(Vec<FieldId>),
    Sum(FieldId, FieldId),
    Product(FieldId, FieldId),
    /// One figure for each run of values that share their turns down to this depth.
    Measured(Measure, Box<Quantity>, usize),
}

impl Quantity {
    pub fn measured(&self, measure: Measure, depth: usize) -> Self {
        Self::Measured(measure, Box::new(self.clone()), depth)
    }

    /// The loops in each turn of which it has a value.
    pub fn loops<'a>(&self, grammar: &'a Grammar) -> &'a [LoopId] {
        let around = |field: &FieldId| grammar.fields[*field].loops.as_slice();
        match self {
            Self::Field(field) | Self::Sum(_, field) | Self::Product(_, field) => around(field),
            Self::Position(field, depth) => &around(field)[..*depth],
            Self::Whole(field) => &around(field)[..grammar.depth(*field) - 1],
            Self::Record(fields) => around(&fields[0]),
            Self::Measured(_, of, depth) => &of.loops(grammar)[..*depth],
        }
    }

    pub fn series<'a>(&self, grammar: &Grammar, table: &'a Table) -> Series<'a> {
        let depth = self.loops(grammar).len();
        let beside =
            |field: FieldId, cell: &Cell| lookup(&table.columns[field], grammar.depth(field), cell.at);
        let combine = |a: FieldId, b: FieldId, by: fn(i128, i128) -> i128| {
            let cell = |cell: &Cell| Some(Cell::derived(cell.at, by(beside(a, cell)?, cell.value)));
            table.columns[b].iter().filter_map(cell).collect()
        };
        let sum_up = |column: &[Cell], figure: &dyn Fn(&[Cell]) -> i128| {
            groups(column, depth)
                .map(|run| Cell { at: run[0].at.up_to(depth), value: figure(run), ..run[0] })
                .collect()
        };
        let cells = match self {
            Self::Field(field) => Cow::Borrowed(table.columns[*field].as_slice()),
            Self::Position(field, _) => {
                sum_up(&table.columns[*field], &|run| run[0].at.step(depth) as i128 + 1)
            }
            Self::Whole(field) => sum_up(&table.columns[*field], &|run| fingerprint(&values(run))),
            Self::Record(fields) => sum_up(&table.columns[fields[0]], &|run| {
                fingerprint(&fields.iter().filter_map(|&field| beside(field, &run[0])).collect::<Vec<_>>())
            }),
            Self::Sum(a, b) => combine(*a, *b, |a, b| a + b),
            // Clamped, so that differences cannot overflow.
            Self::Product(a, b) => combine(*a, *b, |a, b| a.saturating_mul(b).clamp(-1 << 120, 1 << 120)),
            Self::Measured(measure, of, _) => {
                sum_up(&of.series(grammar, table).cells, &|run| measure.of(&values(run)))
            }
        };
        Series { cells, depth }
    }
}

/// A quantity's values in one table.
pub struct Series<'a> {
    pub cells: Cow<'a, [Cell]>,
    pub depth: usize,
}

impl Series<'_> {
    /// Each value of the deeper series with the one that it meets in the other, in the order (self, other).
    pub fn beside<'s>(&'s self, other: &'s Series) -> impl Iterator<Item = (i128, i128)> + use<'s> {
        let leads = self.depth >= other.depth;
        let (deep, shallow, depth) = if leads {
            (&*self.cells, &*other.cells, other.depth)
        } else {
            (&*other.cells, &*self.cells, self.depth)
        };
        let mut next = 0;
        deep.iter().filter_map(move |cell| {
            let scope = cell.at.up_to(depth);
            while shallow.get(next)?.at < scope {
                next += 1;
            }
            let met = shallow[next];
            (met.at == scope).then_some(if leads { (cell.value, met.value) } else { (met.value, cell.value) })
        })
    }
}

/// The first twelve letters, so that words compare as in a dictionary, and then a hash of everything.
fn fingerprint(values: &[i128]) -> i128 {
    let start = (0..12).fold(0, |start, index| start << 7 | values.get(index).map_or(0, |value| value & 127));
    let hash = values
        .iter()
        .fold(1u64, |hash, &value| (hash.rotate_left(23) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    start << 40 | i128::from(hash >> 24)
}
