//! What a pass works with: the failing test as a table under one reading, and a way to offer edits.

use std::borrow::Cow;
use std::rc::Rc;

use super::hunt::Hunt;
use crate::input::reading::Reading;
use crate::input::rules::Domain;
use crate::input::syntax::Kind;
use crate::input::table::{FieldId, Table};

/// How much of what was learnt a candidate must keep. Less than everything needs a validator.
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
    pub care: Care,
    table: Rc<Table>,
}

impl<'a, 'o> Editor<'a, 'o> {
    /// `None` if a bolder edit has taken the test beyond this reading, or beyond this much care.
    pub fn new(
        hunt: &'a mut Hunt<'o>,
        readings: &'a [Reading],
        reading: &'a Reading,
        care: Care,
    ) -> Option<Self> {
        let table = Rc::new(reading.read(hunt.best())?);
        admits(readings, reading, care, hunt.best()).then_some(Self { hunt, readings, reading, care, table })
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

    /// The values worth trying in a field.
    pub fn domain(&self, field: FieldId) -> Cow<'a, Domain> {
        let domain = &self.reading.rules.domains[field];
        let is_number = matches!(self.reading.grammar.kind(field), Kind::Integer | Kind::Real(_));
        if self.care != Care::Everything && is_number {
            Cow::Owned(domain.unbounded())
        } else {
            Cow::Borrowed(domain)
        }
    }

    /// Takes the first edit that is legal, smaller and failing, and returns its label.
    pub fn offer<T>(&mut self, edits: impl Iterator<Item = (T, Table)>) -> Option<T> {
        let (readings, reading, care) = (self.readings, self.reading, self.care);
        let candidates = edits.map(|(label, table)| (label, mended(reading, care, &table)));
        let label = self.hunt.offer(candidates, |test| admits(readings, reading, care, test))?;
        self.table = Rc::new(reading.read(self.hunt.best())?);
        Some(label)
    }
}

fn mended(reading: &Reading, care: Care, edited: &Table) -> Option<Vec<u8>> {
    let test = reading.grammar.write(edited);
    if care == Care::Layout {
        return Some(test);
    }
    // Reading it again closes the gaps that deletions leave in the paths.
    let mut table = reading.read(&test)?;
    Some(if reading.rules.mend(&reading.grammar, &mut table) { reading.grammar.write(&table) } else { test })
}

fn admits(readings: &[Reading], reading: &Reading, care: Care, test: &[u8]) -> bool {
    match care {
        Care::Everything => readings.iter().all(|reading| reading.admits(test)),
        Care::Rules => reading.read(test).is_some_and(|table| reading.keeps_rules(&table)),
        Care::Layout => reading.read(test).is_some(),
    }
}
