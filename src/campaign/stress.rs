//! `stress` and `shrink`: one submission, on fresh tests or on a given one.

use std::time::{Duration, Instant};

use super::first_failure::TestRange;
use super::saved::Replayed;
use super::submission::{JudgingState, Submission};
use super::totals::Totals;
use super::{Campaign, Event};
use crate::error::Error;
use crate::judge::{self, FailingTest, Judge, JudgeError, JudgeResult, Readiness};
use crate::problem::{Test, TestRequest, Validity};
use crate::record::{Shard, SubmissionResult};
use crate::text::{count, escape_line};

/// How long a stress run goes on.
#[derive(Debug, Clone, Copy)]
pub struct StressOptions {
    /// Over all shards.
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Shard,
    /// Try the counterexamples of earlier runs first.
    pub replay: bool,
}

impl StressOptions {
    /// The generator's indices to try, with the clock starting now.
    pub fn range(&self) -> TestRange {
        TestRange {
            next: self.shard.index - 1,
            end: self.runs.unwrap_or(u64::MAX),
            step: self.shard.count,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
        }
    }
}

impl Campaign<'_> {
    /// Tests until a test fails or the options say to stop.
    pub fn stress(&self, submission: &Submission, options: &StressOptions) -> SubmissionResult {
        self.try_alone(submission, |state| {
            state.totals.is_stress = true;
            if options.replay
                && let Some(failing) = self.replay(state)?
            {
                return Ok(Some(failing));
            }
            state.range = options.range();
            let fetch = |index, executor: &mut _| self.generate(index, executor);
            match self.search(state.judge, &mut state.range, &fetch, &mut state.totals) {
                // Ctrl-C is one of the ordinary ends of a stress run: the tests that were finished stand.
                Err(error)
                    if error.cause.is_stopped() && error.unconfirmed.is_none() && state.totals.tests > 0 =>
                {
                    Ok(None)
                }
                found => found,
            }
        })
    }

    /// Judges on one test that the user gave.
    pub fn examine(&self, submission: &Submission, test: &Test) -> SubmissionResult {
        self.try_alone(submission, |state| {
            let fetch = |_, executor: &mut _| self.prepare_supplied(test, executor);
            state.range = TestRange::up_to(1);
            self.search(state.judge, &mut state.range, &fetch, &mut state.totals)
        })
    }

    fn try_alone(
        &self,
        submission: &Submission,
        run: impl FnOnce(&mut JudgingState) -> JudgeResult<Option<FailingTest>>,
    ) -> SubmissionResult {
        let (mut entry, program) = self.admit(submission);
        if let Some(program) = program {
            self.judge_and_record(submission, &Judge::new(self.problem, program), &mut entry, run);
        }
        entry
    }

    fn replay(&self, state: &mut JudgingState) -> JudgeResult<Option<FailingTest>> {
        let saved = self.saved_failures.replay(self.problem, &state.judge.program);
        for note in &saved.notes {
            self.emit(Event::Warning(note));
        }
        for Replayed { test, has_same_generator } in saved.tests {
            let Some(test) = self.if_still_legal(test)? else { continue };
            let is_proof = has_same_generator || self.is_legal_under_a_new_generator(&test)?;
            let (fetch, mut aside) = (|_, _: &mut _| Ok(test.clone()), Totals::default());
            let totals = if is_proof { &mut state.totals } else { &mut aside };
            let name = escape_line(&test.name);
            match self.search(state.judge, &mut TestRange::up_to(1), &fetch, totals) {
                Ok(None) => {}
                Ok(Some(failing)) if is_proof => {
                    state.entry.notes.push("this counterexample was saved by an earlier run".into());
                    return Ok(Some(failing));
                }
                Ok(Some(_)) => state.entry.notes.push(format!(
                    "it fails {name}, which the generator no longer makes; if that test is legal, the program is wrong"
                )),
                Err(JudgeError { cause: Error::Helper(error), .. }) => {
                    self.emit(Event::Warning(&format!("{name} proves nothing, since {error}")));
                }
                Err(error) => return Err(error),
            }
        }
        if state.totals.passed > 0 {
            let saved = count(state.totals.passed, "counterexample");
            state.entry.notes.push(format!("it passes the {saved} saved by earlier runs"));
        }
        Ok(None)
    }

    /// The generator may have been changed because its tests were not legal.
    fn is_legal_under_a_new_generator(&self, test: &Test) -> JudgeResult<bool> {
        let (Some(generator), Some(origin), Validity::Generated) =
            (&self.problem.generator, test.origin, test.validity)
        else {
            return Ok(matches!(test.validity, Validity::Checked | Validity::Supplied));
        };
        let order =
            TestRequest { seed: origin.seed, index: origin.index, size: Some(origin.size), strategy: None };
        Ok(self.pool.with_executor(|executor| generator.generate(order, executor))?.input == test.input)
    }

    fn if_still_legal(&self, test: Test) -> JudgeResult<Option<Test>> {
        let name = escape_line(&test.name);
        let reason = match self.pool.with_executor(|executor| judge::prepare(self.problem, test, executor)) {
            Ok(Readiness::Ready(test)) => return Ok(Some(test)),
            Ok(Readiness::Illegal(objection)) => format!("it is not legal: {objection}"),
            // If the helper is broken for good, the first fresh test will say so.
            Err(JudgeError { cause: Error::Helper(error), .. }) => error.to_string(),
            Err(error) => return Err(error),
        };
        self.emit(Event::Warning(&format!("{name} is not replayed, since {reason}")));
        Ok(None)
    }
}
