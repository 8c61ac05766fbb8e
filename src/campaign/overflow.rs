//! Overflow on tests that are too large for the reference, where no comparison can show it.

use super::Campaign;
use super::submission::{JudgingState, Submission};
use crate::error::unless_helper_broke;
use crate::exec::{Executor, RunMode};
use crate::judge::{self, FailingTest, Judge, JudgeResult};
use crate::problem::Test;
use crate::program::Purpose;
use crate::record::Verdict;

/// Of the tests that were only run, and of those that were compared, this many of the largest are looked at.
const ONLY_RUN: usize = 12;
const COMPARED: usize = 40;

impl Campaign<'_> {
    /// Runs a C or C++ submission under the sanitizers on the large tests among the first `passed`. An overflow
    /// there counts, unless the same line overflows where the output is known to be right, as a hash does.
    pub(super) fn overflow(
        &self,
        submission: &Submission,
        state: &mut JudgingState,
        passed: u64,
    ) -> JudgeResult<Option<FailingTest>> {
        if state.totals.passed_without_answer == 0 {
            return Ok(None);
        }
        let source = self.problem.extra_files.complete(&submission.member.source, self.builder)?;
        let built = self
            .pool
            .with_executor(|executor| self.builder.sanitized(&source, Purpose::Submission, executor))?;
        let Some(sanitized) = built.map(|program| Judge::new(self.problem, program)) else { return Ok(None) };
        let indices = Vec::from_iter(0..passed.min(state.range.end));
        let generator = self.problem.generator.as_ref().filter(|_| state.range.step == 1);
        let size = |&index: &u64| {
            let request = crate::problem::TestRequest { seed: self.seed, index, ..Default::default() };
            self.pool
                .with_executor(|executor| generator?.generate(request, executor).ok())
                .map_or(0, |test| test.input.len())
        };
        let mut by_size =
            Vec::from_iter(self.pool.map(&indices, size).into_iter().zip(indices).filter(|test| test.0 > 0));
        by_size.sort_unstable_by(|a, b| b.cmp(a));
        by_size.truncate(ONLY_RUN + COMPARED);
        let look = |&(_, index): &(usize, u64)| {
            self.pool.with_executor(|executor| self.overflow_on(&sanitized, index, executor))
        };
        let found = self.pool.map(&by_size, look).into_iter().collect::<JudgeResult<Vec<_>>>()?;
        let found = Vec::from_iter(found.into_iter().flatten());
        let place = |finding: &str| finding.split(": ").next().map(str::to_owned);
        let is_harmless = |finding: &str| {
            found
                .iter()
                .any(|(failing, other)| failing.test.answer.is_some() && place(other) == place(finding))
        };
        let Some((failing, finding)) = found.iter().rfind(|(_, finding)| !is_harmless(finding)).cloned()
        else {
            return Ok(None);
        };
        let mut failing: FailingTest = failing;
        failing.outcome.reason.message =
            format!("it overflows on a test that is too large for the reference, at {finding}");
        state.sanitized = Some(sanitized.program);
        Ok(Some(failing))
    }

    /// The test comes without its answer if that is not sound.
    fn overflow_on(
        &self,
        sanitized: &Judge,
        index: u64,
        executor: &mut Executor,
    ) -> JudgeResult<Option<(FailingTest, String)>> {
        let Some(test) = unless_helper_broke(self.generate(index, executor))? else { return Ok(None) };
        // Some machines cannot run the sanitizers.
        let outcome = match sanitized.evaluate(&test, self.problem.limits, RunMode::Cold, executor) {
            Err(error) if error.cause.is_stopped() => return Err(error),
            outcome => outcome.ok().filter(|outcome| outcome.verdict == Verdict::Re),
        };
        let finding = outcome.as_ref().and_then(|outcome| sanitized.program.sanitizer_finding(&outcome.run));
        let Some((outcome, finding)) =
            outcome.zip(finding.filter(|finding| finding.contains("signed integer overflow")))
        else {
            return Ok(None);
        };
        let is_sound =
            unless_helper_broke(judge::ensure_sound_answer(self.problem, &test, executor))?.is_some();
        let test = Test { answer: test.answer.clone().filter(|_| is_sound), ..test };
        Ok(Some((FailingTest { test, outcome }, finding)))
    }
}
