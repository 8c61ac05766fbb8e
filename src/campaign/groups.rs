//! Which submissions share a fault: each is tried on the counterexamples of the others.

use std::collections::HashSet;

use super::Campaign;
use crate::error::Result;
use crate::exec::Executor;
use crate::judge::Judge;
use crate::problem::{Test, Validity};
use crate::program::Program;
use crate::record::{Counterexample, Failure, SubmissionResult, Verdict, lossy};

/// Everyone is tried on the counterexamples of the first so many of a class. Each shard judges those too, and so finds
/// the same groups.
pub const SHARED_TRIALS: usize = 8;
/// Time-outs cost seconds each, so they get fewer.
const MOST_SLOW_TRIES: usize = 2;

impl Campaign<'_> {
    /// The keys of those of `first` on which the program fails as their submissions did.
    pub(super) fn shared_faults(
        &self,
        entry: &SubmissionResult,
        program: &Program,
        first: &[&SubmissionResult],
    ) -> Vec<String> {
        let Some(own) = Counterexample::of(entry) else { return Vec::new() };
        let mut seen = HashSet::from([own.key()]);
        let others = first
            .iter()
            .filter_map(|other| Counterexample::of(other))
            .filter(|other| other.verdict == own.verdict && seen.insert(other.key()));
        // A run that cannot be made shows no likeness, and the verdict does not rest on it.
        let is_alike = |other: &Counterexample| {
            self.pool.with_executor(|executor| self.fails_alike(program, other, executor)).unwrap_or(false)
        };
        others
            .take(if own.verdict == Verdict::Tle { MOST_SLOW_TRIES } else { SHARED_TRIALS })
            .filter(is_alike)
            .map(|other| other.key())
            .collect()
    }

    fn fails_alike(
        &self,
        program: &Program,
        other: &Counterexample,
        executor: &mut Executor,
    ) -> Result<bool> {
        let Failure { input, expected, .. } = other.failure;
        let answer = (!expected.is_empty()).then(|| expected.as_bytes().into());
        let test = Test { answer, ..Test::new("", input.as_bytes(), Validity::Supplied) };
        let own = Judge::new(self.problem, program.clone()).quick_verdict(&test, executor)?;
        let sign = if own.rests_on_answer() && self.problem.interactor.is_none() {
            lossy(&own.run.stdout)
        } else {
            own.reason.message
        };
        Ok(own.verdict == other.verdict && other.sign().is_none_or(|wanted| wanted == sign))
    }
}
