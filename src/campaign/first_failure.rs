//! The first test, by index, that a submission fails.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::Instant;

use super::totals::{TestSummary, Totals};
use super::{Campaign, Event};
use crate::exec::Executor;
use crate::judge::{Doubt, Evaluation, FailingTest, Judge, JudgeError, JudgeResult};
use crate::problem::Test;

/// After so many failures that prove nothing, the problem is what needs mending.
const MOST_DOUBTS: u64 = 300;

/// The indices of the tests that are still to be run.
#[derive(Debug, Clone, Copy)]
pub struct TestRange {
    pub next: u64,
    pub end: u64,
    pub step: u64,
    /// No test is started after this.
    pub deadline: Option<Instant>,
}

impl TestRange {
    pub fn up_to(end: u64) -> Self {
        Self { next: 0, end, step: 1, deadline: None }
    }

    pub(super) fn is_over(&self) -> bool {
        self.indices().next().is_none()
    }

    pub(super) fn advance(&mut self) {
        self.next = self.next.saturating_add(self.step);
    }

    pub(super) fn indices(self) -> impl Iterator<Item = u64> + Send {
        let step = usize::try_from(self.step).unwrap_or(usize::MAX);
        let in_time = move |index: &u64| {
            // However short the time, a pass is never granted on no test at all.
            *index < self.step || self.deadline.is_none_or(|deadline| Instant::now() < deadline)
        };
        (self.next..self.end).step_by(step).take_while(in_time)
    }
}

/// Gives the test with an index, ready to be judged.
pub type Fetch<'a> = &'a (dyn Fn(u64, &mut Executor) -> JudgeResult<Test> + Sync);

/// A confirmed failure, with any fault of the problem that may be its cause.
type Doubted = (FailingTest, Option<JudgeError>);

/// What a confirmed verdict counts as.
pub(super) fn weighed(
    judge: &Judge,
    test: Test,
    outcome: Evaluation,
    executor: &mut Executor,
) -> JudgeResult<(TestSummary, Option<Doubted>)> {
    let (summary, failing) = (TestSummary::of(&test, &outcome), FailingTest { test, outcome });
    if failing.outcome.passed() {
        return Ok((summary, None));
    }
    Ok(match judge.doubt(&failing, executor)? {
        None => (summary, Some((failing, None))),
        Some(Doubt::Broken(error)) => (summary, Some((failing, Some(error)))),
        Some(Doubt::BeyondReference) => (summary.only_run(), None),
    })
}

impl Campaign<'_> {
    /// Runs the span's tests until one fails for certain. On a failure or an error, `span.next`
    /// is left at the index of the test concerned. Where only doubtful failures are found, the first one's
    /// cause is the error.
    pub fn search(
        &self,
        judge: &Judge,
        range: &mut TestRange,
        fetch: Fetch,
        totals: &mut Totals,
    ) -> JudgeResult<Option<FailingTest>> {
        let mut doubts = Vec::new();
        let found = loop {
            let seen = OnceLock::new();
            match self.next_failure(judge, range, fetch, totals, &seen) {
                Ok(Some((failing, None))) => return Ok(Some(failing)),
                Ok(Some((_, Some(doubt)))) => doubts.push(doubts.is_empty().then_some((range.next, doubt))),
                Ok(None) if seen.get().is_some() => {}
                Ok(None) => break Ok(None),
                Err(error) => match seen.into_inner().filter(|_| error.cause.is_stopped()) {
                    Some(FailingTest { test, outcome }) => {
                        break Err(JudgeError {
                            unconfirmed: Some(outcome.into()),
                            ..JudgeError::on(&test, error.cause)
                        });
                    }
                    None => break Err(error),
                },
            }
            range.advance();
            if doubts.len() as u64 == MOST_DOUBTS {
                break Ok(None);
            }
        };
        let Some((index, doubt)) = doubts.into_iter().flatten().next() else { return found };
        range.next = index;
        Err(doubt)
    }

    /// Runs tests up to one that seems to fail, which goes into `seen`. If it is confirmed, it is returned with
    /// any reason to doubt it.
    fn next_failure(
        &self,
        judge: &Judge,
        range: &mut TestRange,
        fetch: Fetch,
        totals: &mut Totals,
        seen: &OnceLock<FailingTest>,
    ) -> JudgeResult<Option<Doubted>> {
        let suspect = self.pool.first(
            range.indices(),
            |index, executor| {
                let test = fetch(index, executor)?;
                let outcome = judge.quick_verdict(&test, executor)?;
                if outcome.passed() {
                    return JudgeResult::Ok(ControlFlow::Continue(TestSummary::of(&test, &outcome)));
                }
                let failing = FailingTest { test, outcome };
                seen.get_or_init(|| failing.clone());
                Ok(ControlFlow::Break(failing))
            },
            |mark| {
                self.count(totals, mark);
                range.advance();
            },
        )?;
        // Confirming only now spends no slow runs on failures that an earlier one makes moot.
        let Some(FailingTest { test, outcome }) = suspect else { return Ok(None) };
        let outcome = self.pool.with_executor(|executor| judge.confirm(&test, outcome, executor))?;
        let (summary, failure) =
            self.pool.with_executor(|executor| weighed(judge, test, outcome, executor))?;
        self.count(totals, summary);
        Ok(failure)
    }

    /// Runs all of the span's tests, and hands each failure to `on_failure` in order.
    pub fn survey(
        &self,
        judge: &Judge,
        range: &mut TestRange,
        fetch: Fetch,
        totals: &mut Totals,
        mut on_failure: impl FnMut(u64, FailingTest) + Send,
    ) -> JudgeResult<()> {
        let (mut first_doubt, mut is_proved) = (None, false);
        self.pool.first(
            range.indices(),
            |index, executor| {
                let test = fetch(index, executor)?;
                let outcome = judge.confirmed_verdict(&test, executor)?;
                weighed(judge, test, outcome, executor).map(ControlFlow::<(), _>::Continue)
            },
            |(mark, failure)| {
                self.count(totals, mark);
                match failure {
                    Some((_, Some(doubt))) => _ = first_doubt.get_or_insert(doubt),
                    Some((failing, None)) => {
                        is_proved = true;
                        on_failure(range.next, failing);
                    }
                    None => {}
                }
                range.advance();
            },
        )?;
        first_doubt.filter(|_| !is_proved).map_or(Ok(()), Err)
    }

    pub(super) fn count(&self, totals: &mut Totals, mark: TestSummary) {
        totals.add(mark);
        self.emit(Event::Tested { tests: totals.tests, planned: totals.planned });
    }
}
