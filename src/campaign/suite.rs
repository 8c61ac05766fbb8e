//! The fixed suite: the problem's own tests, then the first generated ones.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::{Campaign, Event};
use crate::exec::Executor;
use crate::judge::{self, OnTest, Readiness};
use crate::pool::lock;
use crate::problem::{HelperError, StoredTest, Test, TestRequest};
use crate::text::escape_line;

/// Each test is made, validated and answered once, when the first submission reaches it.
pub struct Suite<'a> {
    campaign: &'a Campaign<'a>,
    slots: Vec<Mutex<Option<Slot>>>,
}

enum Slot {
    Ready(StoredTest),
    /// Kept, or a reference that hangs would do so again for each submission.
    Broken(HelperError, Option<Test>),
}

impl<'a> Suite<'a> {
    pub fn new(campaign: &'a Campaign<'a>) -> Result<Self> {
        let problem = campaign.problem;
        ensure!(problem.suite_errors.is_empty(), "{}", problem.suite_errors.join("; "));
        let generated = problem.generator.as_ref().map_or(0, |generator| generator.suite_len());
        let len = problem.tests.len() as u64 + generated;
        ensure!(
            len > 0,
            "{} has no tests and no generator; give a folder of tests with --tests, or a generator with --gen",
            escape_line(&problem.name)
        );
        Ok(Self { campaign, slots: (0..len).map(|_| Mutex::default()).collect() })
    }

    pub fn len(&self) -> u64 {
        self.slots.len() as u64
    }

    /// The generator's index for the test at `index`, if it is a generated one.
    pub fn generator_index(&self, index: u64) -> Option<u64> {
        index.checked_sub(self.campaign.problem.tests.len() as u64)
    }

    pub fn get(&self, index: u64, executor: &mut Executor) -> Result<Test> {
        let mut slot = lock(&self.slots[usize::try_from(index)?]);
        let slot = match &mut *slot {
            Some(slot) => slot,
            empty => empty.insert(match self.make(index, executor) {
                Ok(test) => {
                    *empty = Some(Slot::Ready(self.campaign.problem.store.keep(test.clone())?));
                    return Ok(test);
                }
                Err(error) => {
                    let test = error.downcast_ref::<OnTest>().map(|on| on.0.clone());
                    Slot::Broken(error.downcast()?, test)
                }
            }),
        };
        match slot {
            Slot::Ready(test) => test.load(),
            Slot::Broken(fault, None) => Err(fault.clone().into()),
            Slot::Broken(fault, Some(test)) => Err(fault.clone()).context(OnTest(test.clone())),
        }
    }

    /// Every test, made in parallel.
    pub fn all(&self) -> Result<Vec<StoredTest>> {
        let mut tests = Vec::new();
        let get = |index, executor: &mut Executor| {
            self.campaign
                .problem
                .store
                .keep(self.get(index, executor)?)
                .map(std::ops::ControlFlow::<(), _>::Continue)
        };
        self.campaign.pool.first(0..self.len(), get, |test| tests.push(test))?;
        Ok(tests)
    }

    fn make(&self, index: u64, executor: &mut Executor) -> Result<Test> {
        match self.generator_index(index) {
            Some(index) => self.campaign.generate(index, executor),
            None => self
                .campaign
                .prepare_supplied(&self.campaign.problem.tests[usize::try_from(index)?].load()?, executor),
        }
    }
}

impl Campaign<'_> {
    /// The generator's test with this index, ready to be judged.
    pub fn generate(&self, index: u64, executor: &mut Executor) -> Result<Test> {
        judge::prepare_generated(
            self.problem,
            TestRequest { seed: self.seed, index, ..TestRequest::default() },
            executor,
        )
    }

    /// A test of the user's that is not legal may be passed, but failing it is the problem's fault.
    pub(super) fn prepare_supplied(&self, test: &Test, executor: &mut Executor) -> Result<Test> {
        match judge::prepare(self.problem, test.clone(), executor)? {
            Readiness::Ready(test) => Ok(test),
            Readiness::Illegal(objection) => {
                let name = escape_line(&test.name);
                self.emit(Event::Warning(&format!(
                    "test {name} is outside the statement, so it counts against no submission: {objection}"
                )));
                let doubt = Some(format!("is outside the statement ({objection}); mend or remove it").into());
                judge::with_answer(self.problem, Test { doubt, ..test.clone() }, executor)
            }
        }
    }
}
