//! Changes a legal test a little, into another legal test.

mod blind;
mod edits;
mod hints;

use std::sync::Arc;

pub use blind::mutate_blindly;
pub use hints::Hints;

use super::generate::TestMaker;
use super::model::Spec;
use super::reduce::{Guard, Reading};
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
        let (reading, spec) = (&self.readings[0], self.spec());
        let table = spec.read(test).or_else(|_| spec.read(&super::infer::trimmed(test))).ok()?;
        (0..TRIES).find_map(|attempt| {
            let mut editing =
                edits::Editing { spec, table: table.clone(), hints, rng, changes_layout: false };
            editing.edit()?;
            let edits::Editing { table: mut edited, changes_layout, .. } = editing;
            let is_new = |mutant: &Vec<u8>| mutant != test && self.admits(mutant);
            if !changes_layout {
                let as_it_is = Some(spec.write(&edited)).filter(is_new);
                reading.mend(&mut edited);
                let mutant = as_it_is.or_else(|| Some(spec.write(&edited)).filter(is_new));
                if mutant.is_some() || attempt < GENTLE_TRIES {
                    return mutant;
                }
            }
            self.maker.as_ref()?.refill(edited, rng).filter(is_new)
        })
    }
}
