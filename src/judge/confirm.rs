//! No failure is believed until it has been seen under the plainest conditions.

use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::{Judge, Outcome, Repeats};
use crate::exec::{Executor, Pace};
use crate::problem::Test;
use crate::record::Verdict;

/// How often a failure that did not come back is looked for, and roughly for how long.
const RETRIES: u32 = 20;
const RETRY_TIME: Duration = Duration::from_secs(5);

impl Judge<'_> {
    /// Turns the outcome of `screen` into one that can be reported.
    pub fn confirm(&self, test: &Test, first: Outcome, executor: &mut Executor) -> Result<Outcome> {
        if first.passed() {
            return Ok(first);
        }
        let second = self.rerun(test, first.verdict, executor)?;
        // A time-out that goes away on a quiet machine was the machine's.
        if !second.passed() || first.verdict == Verdict::Tle {
            return Ok(second);
        }
        let retries = affordable(RETRIES, RETRY_TIME, second.run.wall).max(2);
        for retry in 1..=retries {
            let again = self.rerun(test, first.verdict, executor)?;
            if !again.passed() {
                return Ok(Outcome { repeats: Some(Repeats { failed: 2, runs: retry + 2 }), ..again });
            }
        }
        if first.run.forked && self.fails_when_forked(test, retries.min(5), executor)? {
            self.distrusts_fork.store(true, Ordering::Relaxed);
            return Ok(second);
        }
        // The way of starting it makes no difference, so the program did this by itself.
        Ok(Outcome { repeats: Some(Repeats { failed: 1, runs: retries + 2 }), ..first })
    }

    /// A fresh run by exec; alone where time is in question.
    pub fn rerun(&self, test: &Test, suspected: Verdict, executor: &mut Executor) -> Result<Outcome> {
        let pace = if suspected == Verdict::Tle { Pace::Alone } else { Pace::Cold };
        let outcome = self.judge(test, self.problem.limits, pace, executor)?;
        if outcome.verdict == Verdict::Tle && pace != Pace::Alone {
            return self.rerun(test, Verdict::Tle, executor);
        }
        Ok(outcome)
    }

    /// Runs a confirmed failure a few more times, if that is quick, to see whether it always fails.
    pub fn steadiness(
        &self,
        test: &Test,
        failure: &Outcome,
        executor: &mut Executor,
    ) -> Result<Option<Repeats>> {
        if failure.repeats.is_some() || failure.verdict == Verdict::Tle {
            return Ok(failure.repeats);
        }
        let mut repeats = Repeats { failed: 1, runs: 1 };
        for _ in 0..affordable(10, Duration::from_millis(500), failure.run.wall) {
            // By exec, so that each run has an address space of its own to go wrong in.
            let again = self.judge(test, self.problem.limits, Pace::Cold, executor)?;
            repeats.runs += 1;
            repeats.failed += u32::from(!again.passed());
        }
        Ok((repeats.failed < repeats.runs).then_some(repeats))
    }

    fn fails_when_forked(&self, test: &Test, tries: u32, executor: &mut Executor) -> Result<bool> {
        for _ in 0..tries {
            if !self.judge(test, self.problem.limits, Pace::Fast, executor)?.passed() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// How many runs that take `each` fit in `time`, up to `most`.
fn affordable(most: u32, time: Duration, each: Duration) -> u32 {
    u32::try_from(time.as_micros() / each.as_micros().max(1)).map_or(most, |fit| fit.min(most))
}
