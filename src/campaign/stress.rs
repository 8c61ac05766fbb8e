//! `stress` and `shrink`: one submission, on fresh tests or on a given one.

use std::time::{Duration, Instant};

use super::first_failure::TestRange;
use super::saved::Replayed;
use super::submission::{JudgingState, Submission};
use super::totals::Totals;
use super::{Campaign, Event};
use crate::error::{Error, HelperError, Role};
use crate::judge::{self, FailingTest, Judge, JudgeError, JudgeResult, Readiness};
use crate::problem::{Test, TestRequest, Validity};
use crate::record::{Shard, SubmissionResult, Verdict};
use crate::text::{count, escape_line};

/// A generator's own sizes reach the largest within this many tests.
const SHORT_RUN: u64 = 100;

/// Any reference can answer a supplied test of this size.
const SAMPLE_BYTES: usize = 200;

/// After a time-out on a large test, so many tests with counts up to this are tried for another failure.
const SMALL_TESTS: u64 = 300;
const SMALL_SIZE: usize = 8;

/// Guidance starts after so many plain tests, or after this share of the time, or this time at the latest.
const PLAIN_TESTS: u64 = 5_000;
const PLAIN_SHARE: u32 = 5;
const PLAIN_TIME: Duration = Duration::from_secs(3);

/// What a stress run looks for, and how.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Any failure: with the generator's tests first, and then guided.
    Failure,
    /// The same with the generator's tests alone.
    Unguided,
    Slowest,
}

/// How long a stress run goes on.
#[derive(Debug, Clone, Copy)]
pub struct StressOptions {
    pub aim: Aim,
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
            let is_slow = options.aim == Aim::Slowest;
            if !is_slow
                && options.replay
                && let Some(failing) = self.replay(state)?
            {
                return Ok(Some(failing));
            }
            if !is_slow
                && self.problem.is_drafted()
                && let Some(failing) = self.on_samples(state)?
            {
                return Ok(Some(failing));
            }
            state.range = options.range();
            match if is_slow {
                self.slowest(submission, state)
            } else {
                self.on_fresh_tests(submission, state, options)
            } {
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

    /// Only the samples are surely legal where the spec is a draft, and they show whether the reference is right.
    fn on_samples(&self, state: &mut JudgingState) -> JudgeResult<Option<FailingTest>> {
        let (problem, judge) = (self.problem, state.judge);
        let fetch = |index: u64, executor: &mut _| {
            let test = self.prepare_supplied(&problem.tests[index as usize].load()?, executor)?;
            if test.input.len() <= SAMPLE_BYTES
                && problem.several_answers.is_none()
                && let Some(doubt) = judge.doubt_of_reference(&test, executor)?
            {
                let what = format!("is wrong on a sample: {doubt}");
                return Err(JudgeError::on(
                    &test,
                    HelperError { role: Role::Reference, what, seed: None, stderr: Vec::new() },
                ));
            }
            Ok(test)
        };
        self.search(judge, &mut TestRange::up_to(problem.tests.len() as u64), &fetch, &mut state.totals)
    }

    fn on_fresh_tests(
        &self,
        submission: &Submission,
        state: &mut JudgingState,
        options: &StressOptions,
    ) -> JudgeResult<Option<FailingTest>> {
        let (whole, generator) = (state.range, self.problem.generator.as_ref());
        let (opening, max_size) =
            generator.map_or((0, None), |generator| (generator.suite_len(), generator.max_size()));
        self.problem.learnt.reach.hurry();
        // A run that is shorter than the suite ends with a test of the largest size too.
        let size_at = |index: u64| max_size.filter(|_| index + 1 == whole.end && index < SHORT_RUN);
        let mut found =
            self.plain_tests(state, if self.problem.spec.is_some() { opening } else { 0 }, &size_at)?;
        if let Some(slow) =
            found.take_if(|it| it.outcome.verdict == Verdict::Tle && self.problem.spec.is_some())
        {
            return Ok(Some(self.small_failure_or(slow, state)));
        }
        let (opened, is_guided) = (state.range.next, options.aim == Aim::Failure && options.shard.count == 1);
        if found.is_none() && is_guided {
            // With --runs alone the clock plays no part, so that a seed repeats the run.
            let deadline = options
                .time
                .filter(|_| options.runs.is_none())
                .map(|time| Instant::now() + (time / PLAIN_SHARE).min(PLAIN_TIME));
            state.range.deadline = deadline.into_iter().chain(whole.deadline).min();
            found = self.plain_tests(state, PLAIN_TESTS.saturating_sub(state.range.next), &size_at)?;
            state.range.deadline = whole.deadline;
        }
        // These two need another build, which takes as long as thousands of plain tests.
        if found.is_none() && self.problem.spec.is_some() {
            found = self.overflow(submission, state, opened)?;
        }
        if found.is_none() && is_guided && !state.range.is_over() {
            found = self.guided(submission, state, options.replay)?;
        }
        if found.is_none() {
            found = self.plain_tests(state, u64::MAX, &size_at)?;
        }
        if found.is_some() || max_size.is_none() || state.range.next >= SHORT_RUN.min(whole.end) {
            return Ok(found);
        }
        state.range = TestRange { end: state.range.next + 1, deadline: None, ..state.range };
        self.plain_tests(state, 1, &|_| max_size)
    }

    /// A time-out on a large test is slow to shrink and stays large, so a failure on a small test is better proof.
    fn small_failure_or(&self, slow: FailingTest, state: &mut JudgingState) -> FailingTest {
        if slow.test.input.len() <= SAMPLE_BYTES {
            return slow;
        }
        let range = state.range;
        state.range.advance();
        state.range.deadline = None;
        // Whatever stops this search, the time-out stands.
        let Ok(Some(small)) = self.plain_tests(state, SMALL_TESTS, &|_| Some(SMALL_SIZE)) else {
            state.range = range;
            return slow;
        };
        let size = self.problem.format.measure(&slow.test.input).words;
        state.entry.notes.push(format!("it also runs out of time on {} ({size})", slow.test.name));
        small
    }

    /// The generator's tests at the next `count` indices of the range.
    pub(super) fn plain_tests(
        &self,
        state: &mut JudgingState,
        count: u64,
        size_at: &(dyn Fn(u64) -> Option<usize> + Sync),
    ) -> JudgeResult<Option<FailingTest>> {
        let fetch = |index, executor: &mut _| {
            self.generate_with(index, size_at(index), &[Validity::Checked, Validity::Inferred], executor)
        };
        let end = state.range.end;
        state.range.end = end.min(state.range.next.saturating_add(count));
        let found = self.search(state.judge, &mut state.range, &fetch, &mut state.totals);
        state.range.end = end;
        found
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
            Ok(Readiness::Illegal(_, objection)) => format!("it is not legal: {objection}"),
            // If the helper is broken for good, the first fresh test will say so.
            Err(JudgeError { cause: Error::Helper(error), .. }) => error.to_string(),
            Err(error) => return Err(error),
        };
        self.emit(Event::Warning(&format!("{name} is not replayed, since {reason}")));
        Ok(None)
    }
}
