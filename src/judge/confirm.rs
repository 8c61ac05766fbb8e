//! A failure is checked under the plainest conditions, and dropped only on evidence that it was ours.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Judge;
use super::error::JudgeResult;
use super::evaluation::{Evaluation, Repeats};
use crate::exec::{Exceeded, Executor, Run, RunMode};
use crate::pool::WorkerPool;
use crate::problem::Test;
use crate::record::Verdict;

/// How often a failure that did not come back is looked for, and roughly for how long.
const RETRIES: u32 = 20;
const RETRY_TIME: Duration = Duration::from_secs(5);
/// A way of starting a program is to blame if it fails so many times running, and exec never does.
const PROOF_RUNS: u32 = 8;

impl Judge<'_> {
    /// Turns the outcome of `quick_verdict` into one that can be reported.
    pub fn confirm(
        &self,
        test: &Test,
        first: Evaluation,
        executor: &mut Executor,
    ) -> JudgeResult<Evaluation> {
        if first.passed() || self.is_meant_to_time_out && first.verdict == Verdict::Tle {
            return Ok(first);
        }
        let second = self.rerun(test, first.verdict, executor)?;
        if !second.passed() {
            return self.unless_a_pipe_passes(test, second, executor);
        }
        if first.verdict == Verdict::Tle && was_only_slowed(&first.run, &second.run) {
            return Ok(second);
        }
        let retries = affordable(RETRIES, RETRY_TIME, second.run.wall).max(3);
        for retry in 1..=retries {
            let again = self.rerun(test, first.verdict, executor)?;
            if !again.passed() {
                return Ok(Evaluation { repeats: Some(Repeats { failed: 2, runs: retry + 2 }), ..again });
            }
        }
        if first.run.forked && self.always(false, test, RunMode::NewServer, executor)? {
            self.distrusts_fork.store(true, Ordering::Relaxed);
            return Ok(second);
        }
        // The way of starting it makes no difference, so the program did this by itself.
        Ok(Evaluation { repeats: Some(Repeats { failed: 1, runs: retries + 2 }), ..first })
    }

    /// A fresh run by exec; alone where time is in question.
    pub fn rerun(&self, test: &Test, suspected: Verdict, executor: &mut Executor) -> JudgeResult<Evaluation> {
        let mode = if suspected == Verdict::Tle { RunMode::Alone } else { RunMode::Cold };
        let outcome = self.evaluate(test, self.problem.limits, mode, executor)?;
        if outcome.verdict == Verdict::Tle && mode != RunMode::Alone {
            return self.rerun(test, Verdict::Tle, executor);
        }
        Ok(outcome)
    }

    /// Runs a confirmed failure a few more times, if that is quick, to see whether it always fails.
    pub fn failure_rate(
        &self,
        test: &Test,
        failure: &Evaluation,
        pool: &WorkerPool,
    ) -> JudgeResult<Option<Repeats>> {
        if failure.repeats.is_some() || failure.verdict == Verdict::Tle {
            return Ok(failure.repeats);
        }
        let runs = Vec::from_iter(0..affordable(10, Duration::from_millis(500), failure.run.wall));
        // By exec, so that each run has an address space of its own to go wrong in.
        let passes = |executor: &mut Executor| {
            self.evaluate(test, self.problem.limits, RunMode::Cold, executor).map(|again| again.passed())
        };
        let mut repeats = Repeats { failed: 1, runs: 1 };
        for has_passed in pool.map(&runs, |_| pool.with_executor(passes)) {
            repeats.runs += 1;
            repeats.failed += u32::from(!has_passed?);
        }
        Ok((repeats.failed < repeats.runs).then_some(repeats))
    }

    /// A file that is opened again as `/dev/stdin` starts from the top, where a pipe goes on.
    fn unless_a_pipe_passes(
        &self,
        test: &Test,
        failure: Evaluation,
        executor: &mut Executor,
    ) -> JudgeResult<Evaluation> {
        let is_suspect = self.program.may_reopen_stdin() && !self.needs_pipe.load(Ordering::Relaxed);
        if is_suspect
            && self.always(true, test, RunMode::Piped, executor)?
            && self.always(false, test, RunMode::Cold, executor)?
        {
            self.needs_pipe.store(true, Ordering::Relaxed);
            return self.evaluate(test, self.problem.limits, RunMode::Piped, executor);
        }
        Ok(failure)
    }

    fn always(&self, passes: bool, test: &Test, mode: RunMode, executor: &mut Executor) -> JudgeResult<bool> {
        for _ in 0..PROOF_RUNS {
            if self.evaluate(test, self.problem.limits, mode, executor)?.passed() != passes {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether a busy machine explains a time-out that went away on a quiet one. Shared cores and caches slow a run
/// by a small factor; a loop or a deadlock goes far beyond it.
fn was_only_slowed(timed_out: &Run, alone: &Run) -> bool {
    let is_near = |busy: Duration, quiet: Duration| busy <= quiet * 3 + Duration::from_millis(50);
    match timed_out.exceeded {
        Some(Exceeded::Wall) => is_near(timed_out.wall, alone.wall),
        _ => is_near(timed_out.cpu, alone.cpu),
    }
}

/// How many runs that take `each` fit in `time`, up to `most`.
fn affordable(most: u32, time: Duration, each: Duration) -> u32 {
    u32::try_from(time.as_micros() / each.as_micros().max(1)).map_or(most, |fit| fit.min(most))
}
