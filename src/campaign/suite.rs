//! The fixed suite: the problem's own tests, then the first generated ones.

use std::sync::Mutex;

use super::{Campaign, Event};
use crate::error::{Error, Role, ensure};
use crate::exec::Executor;
use crate::judge::{self, JudgeError, JudgeResult, Readiness};
use crate::pool::lock;
use crate::problem::{StoredTest, Test, TestRequest, Validity};
use crate::text::escape_line;

/// Each test is made, validated and answered once, when the first submission reaches it.
pub struct Suite<'a> {
    campaign: &'a Campaign<'a>,
    slots: Vec<Mutex<Option<Slot>>>,
}

/// A helper's error is kept too, or a reference that hangs would do so again for each submission.
type Slot = JudgeResult<StoredTest>;

impl<'a> Suite<'a> {
    pub fn new(campaign: &'a Campaign<'a>) -> JudgeResult<Self> {
        let problem = campaign.problem;
        ensure!(problem.suite_errors.is_empty(), "{}", problem.suite_errors.join("; "));
        let generated = problem.generator.as_ref().map_or(0, |generator| generator.suite_len());
        let len = problem.tests.len() as u64 + generated;
        ensure!(
            len > 0,
            "{} has no tests and no generator; give a folder of tests with --tests, a generator with \
             --gen, or an input.spec",
            escape_line(&problem.name)
        );
        Ok(Self { campaign, slots: (0..len).map(|_| Mutex::default()).collect() })
    }

    pub fn len(&self) -> u64 {
        self.slots.len() as u64
    }

    pub fn name(&self, index: u64) -> String {
        match self.generator_index(index) {
            Some(index) => Test::generated_name(index),
            None => self.campaign.problem.tests[index as usize].details.name.clone(),
        }
    }

    /// The generator's index for the test at `index`, if it is a generated one.
    pub fn generator_index(&self, index: u64) -> Option<u64> {
        index.checked_sub(self.campaign.problem.tests.len() as u64)
    }

    pub fn get(&self, index: u64, executor: &mut Executor) -> JudgeResult<Test> {
        let mut slot = lock(&self.slots[index as usize]);
        if let Some(known) = &*slot {
            return Ok(known.as_ref().map_err(JudgeError::clone)?.load()?);
        }
        let made = self.make(index, executor);
        match &made {
            Ok(test) => *slot = Some(Ok(self.campaign.problem.store.keep(test.clone())?)),
            Err(error @ JudgeError { cause: Error::Helper(_), .. }) => *slot = Some(Err(error.clone())),
            Err(_) => {}
        }
        made
    }

    /// Every test, made in parallel.
    pub fn all(&self) -> JudgeResult<Vec<StoredTest>> {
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

    fn make(&self, index: u64, executor: &mut Executor) -> JudgeResult<Test> {
        match self.generator_index(index) {
            Some(index) => self.campaign.generate(index, executor),
            None => {
                self.campaign.prepare_supplied(&self.campaign.problem.tests[index as usize].load()?, executor)
            }
        }
    }
}

impl Campaign<'_> {
    /// The generator's test with this index, ready to be judged.
    pub fn generate(&self, index: u64, executor: &mut Executor) -> JudgeResult<Test> {
        self.generate_with(index, None, &[Validity::Checked], executor)
    }

    /// The same at a given size. Cases are joined only where that leaves the test one of `validities`.
    pub(super) fn generate_with(
        &self,
        index: u64,
        size: Option<usize>,
        validities: &[Validity],
        executor: &mut Executor,
    ) -> JudgeResult<Test> {
        let request = TestRequest { seed: self.seed, index, size, strategy: None };
        let test = judge::prepare_generated(self.problem, request, executor)?;
        let validity = if self.problem.validator.is_some() { Validity::Checked } else { Validity::Inferred };
        let joined = validities
            .contains(&validity)
            .then(|| judge::with_more_cases(self.problem, request, &test, executor));
        Ok(joined.transpose()?.flatten().unwrap_or(test))
    }

    /// A test of the user's that is not legal may be passed, but failing it is the problem's fault.
    pub(super) fn prepare_supplied(&self, test: &Test, executor: &mut Executor) -> JudgeResult<Test> {
        match judge::prepare(self.problem, test.clone(), executor)? {
            Readiness::Ready(test) => Ok(test),
            Readiness::Illegal(role, objection) => {
                let name = escape_line(&test.name);
                self.emit(Event::Warning(&format!(
                    "test {name} is outside the statement, so it counts against no submission: {objection}"
                )));
                let doubt = Some(format!("is outside the statement ({objection}); mend or remove it").into());
                let test = Test { doubt, ..test.clone() };
                if role == Role::Reference {
                    Ok(test)
                } else {
                    judge::with_answer(self.problem, test, executor)
                }
            }
        }
    }
}
