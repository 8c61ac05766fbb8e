//! One submission on one test gives one verdict.
//!
//! Verdicts are values. An `Err` means that the judge or the problem is broken, or that the run
//! was stopped, and is never held against the submission.

mod confirm;
mod doubt;
mod error;
mod evaluation;
mod join;
mod prepare;

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::Result;
use crate::exec::{Exceeded, Executor, Limits, Run, RunMode, RunRequest};
use crate::problem::{CheckRequest, Interactor, Problem, Test};
use crate::program::{Program, dead_thread};
use crate::record::Verdict;
use crate::text::{Judgement, Mismatch};

pub use doubt::{Doubt, ensure_reference_prints, ensure_sound_answer};
pub use error::{JudgeError, JudgeResult};
pub use evaluation::{Evaluation, FailingTest, Repeats, Symptom};
pub use join::with_more_cases;
pub use prepare::{Readiness, prepare, prepare_generated, validate, with_answer};

/// A submission that is judged on a problem.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub program: Program,
    /// A time-out by CPU time is then not run again alone.
    pub is_meant_to_time_out: bool,
    /// Set once the fork server has given this program a result that exec does not.
    distrusts_fork: AtomicBool,
    /// Set once it has failed with a file for its standard input, and passed with a pipe.
    needs_pipe: AtomicBool,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, program: Program) -> Self {
        Self {
            problem,
            program,
            is_meant_to_time_out: false,
            distrusts_fork: false.into(),
            needs_pipe: false.into(),
        }
    }

    /// A quick verdict. If it is not `AC`, it needs `confirm` before it is reported.
    pub fn quick_verdict(&self, test: &Test, executor: &mut Executor) -> JudgeResult<Evaluation> {
        self.evaluate(test, self.problem.limits, RunMode::Fast, executor)
    }

    /// A verdict that can be reported.
    pub fn confirmed_verdict(&self, test: &Test, executor: &mut Executor) -> JudgeResult<Evaluation> {
        let outcome = self.quick_verdict(test, executor)?;
        self.confirm(test, outcome, executor)
    }

    /// The verdict of one run. Where the problem has no answer for the test, any output is right.
    pub fn evaluate(
        &self,
        test: &Test,
        limits: Limits,
        mode: RunMode,
        executor: &mut Executor,
    ) -> JudgeResult<Evaluation> {
        let limits = Limits { output_bytes: self.problem.output_limit_on(test), ..limits };
        if let Some(interactor) = &self.problem.interactor {
            return self.interact(
                interactor,
                test,
                RunRequest { limits, mode, ..RunRequest::default() },
                executor,
            );
        }
        let mut run = self.run(test, limits, mode, executor)?;
        if self.problem.counts_stderr
            && (run.stdout.len() + run.stderr.len()) as u64 + run.stderr_dropped > limits.output_bytes
        {
            run.exceeded.get_or_insert(Exceeded::Output);
        }
        let outcome = if !run.succeeded() {
            Evaluation::unfinished(run, &limits)
        } else if let Some(judgement) = self.check(test, &run.stdout, executor)? {
            Evaluation::checked(run, &judgement)
        } else if let Some(death) = dead_thread(&run) {
            let reason = Mismatch::new(format!("a thread died of {death}"));
            Evaluation { verdict: Verdict::Re, reason, ..Evaluation::checked(run, &Judgement::Right) }
        } else {
            Evaluation::checked(run, &Judgement::Right)
        };
        // What cleaning took for dirt may have been meant.
        match test.as_saved.as_ref().filter(|_| outcome.rests_on_answer()) {
            Some(as_saved) => Ok(Some(self.evaluate(as_saved, limits, mode, executor)?)
                .filter(Evaluation::passed)
                .unwrap_or(outcome)),
            None => Ok(outcome),
        }
    }

    fn interact(
        &self,
        interactor: &Interactor,
        test: &Test,
        request: RunRequest,
        executor: &mut Executor,
    ) -> JudgeResult<Evaluation> {
        let (limits, language) = (request.limits, Some(self.program.language()));
        let played = self.problem.extra_files.add_to(request, test, language, |request| {
            interactor.play(&self.program, request, test, executor)
        });
        let played = played.map_err(|error| JudgeError::on(test, error))?;
        let outcome = match played.judgement {
            None if played.is_deadlock => {
                let reason = Mismatch::new("it and the interactor each wait for the other");
                Evaluation { verdict: Verdict::Tle, reason, ..Evaluation::unfinished(played.run, &limits) }
            }
            None => Evaluation::unfinished(played.run, &limits),
            Some(Judgement::Right) if interactor.has_checker => {
                let judgement = self.check(test, &played.run.stdout, executor)?;
                Evaluation::checked(played.run, &judgement.unwrap_or(Judgement::Right))
            }
            Some(judgement) => Evaluation::checked(played.run, &judgement),
        };
        Ok(Evaluation { transcripts: played.transcripts, is_deadlock: played.is_deadlock, ..outcome })
    }

    fn run(&self, test: &Test, limits: Limits, mode: RunMode, executor: &mut Executor) -> Result<Run> {
        let mode = match mode {
            RunMode::Fast | RunMode::Shrinking | RunMode::Cold if self.needs_pipe.load(Ordering::Relaxed) => {
                RunMode::Piped
            }
            RunMode::Fast | RunMode::Shrinking if self.distrusts_fork() => RunMode::Cold,
            mode => mode,
        };
        let request = RunRequest { stdin: test.stdin(), limits, mode, ..RunRequest::default() };
        let language = Some(self.program.language());
        self.problem
            .extra_files
            .add_to(request, test, language, |request| self.program.solve(executor, request))
    }

    /// What the checker says of `output`; `None` if it has nothing to go by.
    pub fn check(
        &self,
        test: &Test,
        output: &[u8],
        executor: &mut Executor,
    ) -> JudgeResult<Option<Judgement>> {
        let lacks_answer = test.answer.is_none()
            && (self.problem.checker.needs_answer() || self.problem.reference.is_some());
        if lacks_answer || !self.problem.compares_outputs() {
            return Ok(None);
        }
        let answer = test.answer.as_deref().unwrap_or_default();
        let judgement = self.problem.checker.check(CheckRequest { test, answer, output }, executor);
        judgement.map(Some).map_err(|error| JudgeError::on(test, error))
    }

    pub fn distrusts_fork(&self) -> bool {
        self.distrusts_fork.load(Ordering::Relaxed)
    }
}
