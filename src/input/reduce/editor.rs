//! What a pass works with: the failing test as a table under one reading, and a way to offer edits.

use std::rc::Rc;

use super::hunt::{Hunt, plainness};
use super::reading::Reading;
use crate::input::domain::{Domain, UNBOUNDED};
use crate::input::model::{Kind, Spec};
use crate::input::table::{Table, VarId};

/// How many of a name's simplest values are kept at hand.
const LADDER: usize = 512;

/// How much of a spec a candidate must keep. Less than everything needs a validator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// The layout, ranges and rules of every reading.
    Everything,
    /// One reading's layout and rules, with numbers of any size.
    Rules,
    Layout,
}

pub struct Editor<'a, 'o> {
    hunt: &'a mut Hunt<'o>,
    readings: &'a [Reading],
    pub reading: &'a Reading,
    pub spec: &'a Spec,
    pub care: Care,
    table: Rc<Table>,
}

/// The values worth trying for a name.
pub struct Choices {
    pub domain: Domain,
    /// The simplest of them, the simplest first.
    pub ladder: Vec<i128>,
}

impl Choices {
    /// A legal value close to `value`, and no nearer to zero.
    pub fn at_or_beyond(&self, value: i128) -> Option<i128> {
        self.domain.next(value, if value < 0 { -1 } else { 1 })
    }
}

impl<'a, 'o> Editor<'a, 'o> {
    /// `None` if a bolder edit has taken the test beyond this reading, or beyond this much care.
    pub fn new(
        hunt: &'a mut Hunt<'o>,
        readings: &'a [Reading],
        reading: &'a Reading,
        care: Care,
    ) -> Option<Self> {
        let table = Rc::new(reading.spec.read(hunt.best()).ok()?);
        admits(readings, reading, care, hunt.best()).then_some(Self {
            hunt,
            readings,
            reading,
            spec: &reading.spec,
            care,
            table,
        })
    }

    /// The test as it stands now.
    pub fn table(&self) -> Rc<Table> {
        Rc::clone(&self.table)
    }

    pub fn is_over(&self) -> bool {
        self.hunt.is_over()
    }

    pub fn misses(&self) -> usize {
        self.hunt.misses()
    }

    pub fn choices(&self, var: VarId) -> Choices {
        let var = &self.spec.vars[var];
        let (low, high) = var.domain.range();
        let domain = match self.care {
            Care::Rules | Care::Layout if var.is_number() => {
                Domain::between(if low < 0 { -UNBOUNDED } else { 0 }, UNBOUNDED)
            }
            _ => var.domain.clone(),
        };
        // Whole numbers are the simplest reals, where the range has room for them.
        let step = if high / var.unit() > low / var.unit() + 1 { var.unit() } else { 1 };
        let mut ladder = Vec::from_iter(domain.simplest(domain.range(), step).take(LADDER));
        if var.kind == Kind::Letter {
            ladder.sort_by_key(|&letter| u8::try_from(letter).map_or(letter, |byte| plainness(byte).into()));
        }
        Choices { domain, ladder }
    }

    /// Takes the first edit that is legal, smaller and failing, and returns its label.
    pub fn offer<T>(&mut self, edits: impl Iterator<Item = (T, Option<Table>)>) -> Option<T> {
        let (readings, reading, care) = (self.readings, self.reading, self.care);
        let written = |mut table: Table| {
            if care != Care::Layout {
                reading.mend(&mut table);
            }
            reading.spec.write(&table)
        };
        let candidates = edits.map(|(label, table)| (label, table.map(written)));
        let label = self.hunt.offer(candidates, |test| admits(readings, reading, care, test))?;
        self.table = Rc::new(reading.spec.read(self.hunt.best()).ok()?);
        Some(label)
    }
}

fn admits(readings: &[Reading], reading: &Reading, care: Care, test: &[u8]) -> bool {
    match care {
        Care::Everything => readings.iter().all(|reading| reading.admits(test)),
        Care::Rules => reading.spec.read(test).is_ok_and(|table| reading.keeps_relations(&table)),
        Care::Layout => reading.spec.read(test).is_ok(),
    }
}
