//! The problem's input model, as a source of mutants.

use std::sync::Arc;

use super::plan;
use crate::error::{Result, unless_helper_broke};
use crate::exec::Executor;
use crate::input::{self, Guard, Hints, Mutator};
use crate::judge::{self, Judge};
use crate::pool::WorkerPool;
use crate::problem::{Test, Validity};
use crate::rng::Rng;

pub struct Model<'a> {
    judge: &'a Judge<'a>,
    /// `None` where tests can only be edited as text.
    pub mutator: Option<Mutator>,
    /// A test of the generator's, whose settings every mutant takes.
    like: Test,
}

impl<'a> Model<'a> {
    /// A spec or a draft; else the shape of the generator's tests; else the validator alone. `None` if nothing could
    /// tell a legal mutant from another.
    pub fn of(judge: &'a Judge<'a>, pool: &WorkerPool, seed: u64) -> Result<Option<Self>> {
        let problem = judge.problem;
        let guard = if problem.validator.is_some() { Guard::Validator } else { Guard::None };
        let mutator = match &problem.spec {
            Some(spec) => Some(Mutator::new(vec![Arc::clone(spec)], Guard::None)),
            None if problem.format.is_known() => None,
            None => unless_helper_broke(plan::infer(problem, pool, seed))?
                .and_then(Result::ok)
                .map(|shape| Mutator::new(shape.specs(), guard)),
        };
        let like = Test {
            is_from_spec: problem.spec.is_some(),
            shrunk_for: Some(judge.program.digest().to_string().into()),
            ..Test::new("", Vec::new(), Validity::Inferred)
        };
        Ok((mutator.is_some() || guard == Guard::Validator).then_some(Self { judge, mutator, like }))
    }

    pub fn mutate(&self, test: &[u8], hints: &Hints, rng: &mut Rng) -> Option<Vec<u8>> {
        match &self.mutator {
            Some(mutator) => mutator.mutate(test, hints, rng),
            None => input::mutate_blindly(test, hints, rng),
        }
    }

    pub fn admits(&self, test: &[u8]) -> bool {
        self.mutator.as_ref().is_none_or(|mutator| mutator.admits(test))
    }

    /// `input` as a test with no answer yet, unless the validator rejects it.
    pub fn test(
        &self,
        name: String,
        input: &[u8],
        purpose: &str,
        executor: &mut Executor,
    ) -> Result<Option<Test>> {
        let problem = self.judge.problem;
        let instances = problem.format.measure(input).instances;
        let test =
            Test { name, input: input.into(), instances, purpose: Some(purpose.into()), ..self.like.clone() };
        Ok(unless_helper_broke(judge::validate(problem, test, executor))?.and_then(judge::Readiness::legal))
    }
}
