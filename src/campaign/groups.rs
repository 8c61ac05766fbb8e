//! Which submissions share a fault: each is tried on the counterexamples of the others.

use anyhow::Result;

use super::Campaign;
use crate::exec::{Executor, RunRequest};
use crate::judge::Evaluation;
use crate::program::Program;
use crate::record::{Counterexample, Group, SubmissionResult, Verdict, lossy};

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
        let limits = self.problem.limits;
        let run = program.solve(
            executor,
            RunRequest { stdin: other.failure.input.as_bytes(), limits, ..RunRequest::default() },
        )?;
        let (verdict, sign) = if run.succeeded() {
            // The very output that was rejected there, so no checker is needed.
            (other.verdict, matches!(other.verdict, Verdict::Wa | Verdict::Pe).then(|| lossy(&run.stdout)))
        } else {
            let outcome = Evaluation::unfinished(run, &limits);
            (outcome.verdict, Some(outcome.reason.message))
        };
        Ok(verdict == other.verdict
            && sign.is_some_and(|sign| other.sign().is_none_or(|wanted| wanted == sign)))
    }
}
