//! The first test, by index, that a submission fails.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;

use super::tally::{Mark, Tally};
use super::{Campaign, Event};
use crate::exec::Executor;
use crate::judge::{Finding, Judge};
use crate::problem::Test;

/// The indices of the tests that are still to be run.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub next: u64,
    pub end: u64,
    pub step: u64,
    /// No test is started after this.
    pub deadline: Option<Instant>,
}

impl Span {
    pub fn up_to(end: u64) -> Self {
        Self { next: 0, end, step: 1, deadline: None }
    }

    fn advance(&mut self) {
        self.next = self.next.saturating_add(self.step);
    }

    fn indices(self) -> impl Iterator<Item = u64> + Send {
        let step = usize::try_from(self.step).unwrap_or(usize::MAX);
        let in_time = move |index: &u64| {
            // However short the time, a pass is never granted on no test at all.
            *index < self.step || self.deadline.is_none_or(|deadline| Instant::now() < deadline)
        };
        (self.next..self.end).step_by(step).take_while(in_time)
    }
}

/// Gives the test with an index, ready to be judged.
pub type Fetch<'a> = &'a (dyn Fn(u64, &mut Executor) -> Result<Test> + Sync);

impl Campaign<'_> {
    /// Runs the span's tests until one fails for certain. On a failure or an error, `span.next`
    /// is left at the index of the test concerned.
    pub fn search(
        &self,
        judge: &Judge,
        span: &mut Span,
        fetch: Fetch,
        tally: &mut Tally,
    ) -> Result<Option<Finding>> {
        loop {
            let suspect = self.crew.first(
                span.indices(),
                |index, executor| {
                    let test = fetch(index, executor)?;
                    let outcome = judge.screen(&test, executor)?;
                    Ok(match outcome.passed() {
                        true => ControlFlow::Continue(Mark::of(&test, &outcome)),
                        false => ControlFlow::Break(Finding { test, outcome }),
                    })
                },
                |mark| {
                    self.count(tally, mark);
                    span.advance();
                },
            )?;
            // Confirming only now spends no slow runs on failures that an earlier one makes moot.
            let Some(Finding { test, outcome }) = suspect else { return Ok(None) };
            let outcome = self.crew.solo(|executor| judge.confirm(&test, outcome, executor))?;
            self.count(tally, Mark::of(&test, &outcome));
            if !outcome.passed() {
                return Ok(Some(Finding { test, outcome }));
            }
            span.advance();
        }
    }

    /// Runs all of the span's tests, and hands each failure to `on_failure` in order.
    pub fn survey(
        &self,
        judge: &Judge,
        span: &mut Span,
        fetch: Fetch,
        tally: &mut Tally,
        mut on_failure: impl FnMut(u64, Finding) + Send,
    ) -> Result<()> {
        self.crew.first(
            span.indices(),
            |index, executor| {
                let test = fetch(index, executor)?;
                let outcome = judge.settle(&test, executor)?;
                let mark = Mark::of(&test, &outcome);
                Ok(ControlFlow::<(), _>::Continue((
                    mark,
                    (!outcome.passed()).then_some(Finding { test, outcome }),
                )))
            },
            |(mark, failure)| {
                self.count(tally, mark);
                if let Some(finding) = failure {
                    on_failure(span.next, finding);
                }
                span.advance();
            },
        )?;
        Ok(())
    }

    pub(super) fn count(&self, tally: &mut Tally, mark: Mark) {
        tally.add(mark);
        self.emit(Event::Tested { tests: tally.tests, planned: tally.planned });
    }
}
