//! A failure that a student may be shown. It comes only of runs on tests that are not hidden.

use std::time::{Duration, Instant};

use super::first_failure::TestRange;
use super::submission::Submission;
use super::suite::Suite;
use super::totals::Totals;
use super::{Campaign, Failures};
use crate::error::Context;
use crate::exec::Executor;
use crate::judge::{FailingTest, Judge, JudgeResult};
use crate::problem::Test;
use crate::program::Program;
use crate::record::{Failure, Feedback, SubmissionResult, Verdict};

/// Where only hidden tests fail, so many fresh ones are tried, for so long.
const FRESH_TESTS: u64 = 500;
const FRESH_TIME: Duration = Duration::from_secs(5);

impl Campaign<'_> {
    /// `is_old` says that the entry may be from an earlier run, of which the program remembers nothing.
    pub(super) fn feedback(
        &self,
        submission: &Submission,
        suite: &Suite,
        entry: &SubmissionResult,
        program: Option<&Program>,
        is_old: bool,
    ) -> Feedback {
        let (problem, own) = (
            self.problem,
            entry.verdict.zip(entry.failure.clone()).filter(|(verdict, _)| *verdict != Verdict::Je),
        );
        let Some(program) = program else { return Feedback { notes: Vec::new(), failure: own } };
        // The names of the files that a program opens are carried from run to run, and could spell out a hidden test.
        let is_clean = |failure: &Failure| {
            !is_old
                && program.note_on_files().is_none()
                && !problem.hidden.contains(&failure.test)
                && !problem.hidden.contains(&Test::generated_name(0))
                && failure.cut.input == 0
                && !problem.hides(failure.input.as_bytes())
        };
        let failure = own.and_then(|own| match problem.hidden.is_empty() || is_clean(&own.1) {
            true => Some(own),
            false => {
                self.open_failure(submission, suite, &Judge::new(problem, program.unused()), entry).ok()?
            }
        });
        Feedback { notes: program.notes().to_vec(), failure }
    }

    /// An open test that fails as a hidden one does. It then serves the coach too, so that only one is shrunk.
    pub(super) fn open_instead(&self, suite: &Suite, judge: &Judge, found: FailingTest) -> FailingTest {
        if !self.problem.hidden.contains(&found.test.name) || self.failures == Failures::AsFound {
            return found;
        }
        let open = self.find_open(suite, judge, &mut Totals::default()).ok().flatten();
        open.filter(|open| open.outcome.verdict == found.outcome.verdict).unwrap_or(found)
    }

    fn with_fresh_seed(&self) -> Self {
        Self { seed: !self.seed, failures: self.failures, ..self.noting(self.problem) }
    }

    fn find_open(
        &self,
        suite: &Suite,
        judge: &Judge,
        totals: &mut Totals,
    ) -> JudgeResult<Option<FailingTest>> {
        let (problem, fresh) = (self.problem, self.with_fresh_seed());
        let open =
            Vec::from_iter((0..suite.len()).filter(|&index| !problem.hidden.contains(&suite.name(index))));
        let mut found = self.search(
            judge,
            &mut TestRange::up_to(open.len() as u64),
            &|place, executor| suite.get(open[place as usize], executor),
            totals,
        )?;
        if found.is_none() && problem.generator.is_some() && problem.judges_new_tests() {
            let fetch = |index: u64, executor: &mut Executor| {
                let mut made = (0..20).map(|again| fresh.generate(index + again * FRESH_TESTS, executor));
                let test = made
                    .find(|test| !test.as_ref().is_ok_and(|test| problem.hides(&test.input)))
                    .context("the generator makes only hidden tests")??;
                Ok(Test { name: format!("fresh-{}", index + 1), ..test })
            };
            found = self.search(
                judge,
                &mut TestRange {
                    deadline: Some(Instant::now() + FRESH_TIME),
                    ..TestRange::up_to(FRESH_TESTS)
                },
                &fetch,
                totals,
            )?;
        }
        Ok(found)
    }

    fn open_failure(
        &self,
        submission: &Submission,
        suite: &Suite,
        judge: &Judge,
        like: &SubmissionResult,
    ) -> JudgeResult<Option<(Verdict, Failure)>> {
        let (problem, fresh, mut totals) = (self.problem, self.with_fresh_seed(), Totals::default());
        let Some(found) = self.find_open(suite, judge, &mut totals)? else { return Ok(None) };
        let mut entry = SubmissionResult {
            name: like.name.clone(),
            path: like.path.clone(),
            ..SubmissionResult::default()
        };
        fresh.record_failure(submission, judge, found.clone(), &totals, &mut entry);
        // Shrinking may arrive at a hidden test by chance.
        if entry.failure.as_ref().is_some_and(|failure| problem.hides(failure.input.as_bytes())) {
            Self { failures: Failures::AsFound, ..fresh }
                .record_failure(submission, judge, found, &totals, &mut entry);
        }
        Ok(entry.verdict.zip(entry.failure))
    }
}
