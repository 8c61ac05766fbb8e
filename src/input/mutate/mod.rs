//! Changes a legal test a little, into another legal test.

mod blind;
mod direction;
mod edits;
mod hints;
mod rows;

use std::sync::Arc;

pub use blind::mutate_blindly;
pub use direction::Direction;
use edits::Editing;
pub use hints::Hints;

use super::generate::TestMaker;
use super::model::Spec;
use super::reduce::{Guard, Reading};
use super::table::Table;
use crate::rng::Rng;

/// How many edits are tried before a test is given up on, and after how many the rules may be repaired at any price.
const TRIES: usize = 10;
const GENTLE_TRIES: usize = 5;

pub struct Mutator {
    /// The first is edited, and all must admit the result.
    readings: Vec<Reading>,
    /// `None` where a name has no bounds.
    pub maker: Option<TestMaker>,
    guard: Guard,
}

impl Mutator {
    /// `specs` is not empty. Under a validator, a result need only fit the layout.
    pub fn new(specs: Vec<Arc<Spec>>, guard: Guard) -> Self {
        let maker = TestMaker::new(specs[0].clone()).ok();
        Self { readings: specs.into_iter().map(Reading::new).collect(), maker, guard }
    }

    pub fn spec(&self) -> &Spec {
        &self.readings[0].spec
    }

    pub fn admits(&self, test: &[u8]) -> bool {
        match self.guard {
            Guard::None => self.readings.iter().all(|reading| reading.admits(test)),
            Guard::Validator => self.spec().read(test).is_ok(),
        }
    }

    pub fn mutate(&self, test: &[u8], hints: &Hints, rng: &mut Rng) -> Option<Vec<u8>> {
        let table = self.read(test)?;
        (0..TRIES).find_map(|attempt| {
            let mut editing = self.editing(table.clone(), hints, rng);
            editing.edit()?;
            self.made_legal(editing, test, attempt < GENTLE_TRIES)
        })
    }

    /// Values whose change may bring those in `hints.compared` together.
    pub fn direction(&self, test: &[u8], hints: &Hints, rng: &mut Rng) -> Option<Direction> {
        self.editing(self.read(test)?, hints, rng).direction()
    }

    /// The fewest and the most steps that there is room for.
    pub fn room(&self, test: &[u8], direction: &Direction) -> (i128, i128) {
        self.read(test).map_or((0, 0), |table| direction.room(self.spec(), &table))
    }

    /// `test` after so many steps in each direction, if that is another legal test.
    pub fn moved(
        &self,
        test: &[u8],
        moves: &[(&Direction, i128)],
        hints: &Hints,
        rng: &mut Rng,
    ) -> Option<Vec<u8>> {
        let mut editing = self.editing(self.read(test)?, hints, rng);
        moves.iter().for_each(|&(direction, steps)| editing.go(direction, steps));
        self.made_legal(editing, test, true)
    }

    fn read(&self, test: &[u8]) -> Option<Table> {
        self.spec().read(test).or_else(|_| self.spec().read(&super::infer::trimmed(test))).ok()
    }

    fn editing<'a>(&'a self, table: Table, hints: &'a Hints, rng: &'a mut Rng) -> Editing<'a> {
        Editing { spec: self.spec(), table, hints, rng, changes_layout: false }
    }

    /// A gentle repair keeps nearly all values, or gives up.
    fn made_legal(&self, editing: Editing, old: &[u8], is_gentle: bool) -> Option<Vec<u8>> {
        let Editing { spec, mut table, changes_layout, rng, .. } = editing;
        let is_new = |mutant: &Vec<u8>| mutant != old && self.admits(mutant);
        if !changes_layout {
            let mutant = Some(spec.write(&table)).filter(is_new).or_else(|| {
                self.readings[0].mend(&mut table);
                Some(spec.write(&table)).filter(is_new)
            });
            if mutant.is_some() || is_gentle {
                return mutant;
            }
        }
        self.maker.as_ref()?.refill(table, rng).filter(is_new)
    }
}
