//! Which submissions share a fault: each is tried on the counterexamples of the others.

use super::Campaign;
use crate::error::Result;
use crate::exec::Executor;
use crate::judge::Judge;
use crate::problem::{Test, Validity};
use crate::program::Program;
use crate::record::{Counterexample, Failure, Group, SubmissionResult, Verdict, lossy};

/// The most counterexamples that one submission is tried on, so that a class takes time in
/// proportion to its size. Time-outs cost seconds each, so they get fewer.
const MOST_TRIES: usize = 64;
const MOST_SLOW_TRIES: usize = 2;

impl Campaign<'_> {
    /// Each failing submission joins the commonest counterexample on which it fails alike.
    pub(super) fn shared_faults(&self, judged: &[(SubmissionResult, Option<Program>)]) -> Vec<Group> {
        let known = Counterexample::by_frequency(judged.iter().map(|(entry, _)| entry));
        let judged: Vec<_> = judged.iter().collect();
        let joined = self.pool.map(&judged, |&(entry, program)| {
            let (own, program) = (Counterexample::of(entry)?, program.as_ref()?);
            let tries = if own.verdict == Verdict::Tle { MOST_SLOW_TRIES } else { MOST_TRIES };
            let commoner = known.iter().take_while(|&&other| other != own);
            let mut others = commoner.filter(|other| other.verdict == own.verdict).take(tries);
            // A run that cannot be made shows no likeness, and the verdict does not rest on it.
            let alike = |other: &&Counterexample| {
                self.pool
                    .with_executor(|executor| self.fails_alike(program, other, executor))
                    .unwrap_or(false)
            };
            Some((others.find(alike).copied().unwrap_or(own), entry))
        });
        Group::gather(&known, joined.into_iter().flatten())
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
        let sign = if own.rests_on_answer() { lossy(&own.run.stdout) } else { own.reason.message };
        Ok(own.verdict == other.verdict && other.sign().is_none_or(|wanted| wanted == sign))
    }
}
