//! One submission, from its source to its entry in the report.

use std::sync::Mutex;

use super::first_failure::TestRange;
use super::totals::Totals;
use super::{Campaign, Event};
use crate::error::{Error, HelperError, Result, Role, ensure};
use crate::formats::ExampleSubmission;
use crate::judge::{self, FailingTest, Judge, JudgeError, JudgeResult};
use crate::pool::{WorkerPool, lock};
use crate::problem::ExtraFiles;
use crate::program::{Builder, Built, Program, Purpose, RosterEntry};
use crate::record::{Failure, SubmissionResult, Verdict, lossy};
use crate::text::{count, escape_line, grouped};

/// The note on an output that is right but is not the reference's.
pub const OTHER_TIES: &str =
    "right, but ties are broken otherwise than by the reference; for a plain diff, try --compare exact";

/// A submission that is to be judged.
pub struct Submission {
    pub member: RosterEntry,
    /// For one of a package's own.
    pub is_meant_to_time_out: bool,
    built_early: Mutex<Option<Result<Built>>>,
}

impl Submission {
    /// One that comes with the problem.
    pub fn of_example(example: &ExampleSubmission) -> Self {
        let member = RosterEntry {
            name: example.name.clone(),
            path: example.source.to_string(),
            source: example.source.clone(),
        };
        Self { is_meant_to_time_out: example.expectation.may_time_out(), ..Self::new(member) }
    }

    pub fn new(member: RosterEntry) -> Self {
        Self { member, is_meant_to_time_out: false, built_early: Mutex::default() }
    }

    /// Builds it ahead of its turn, which can then overlap the building of the problem's helpers.
    pub fn build_early(&self, extra_files: &ExtraFiles, builder: &Builder, pool: &WorkerPool) {
        let built = self.build(extra_files, builder, pool);
        *lock(&self.built_early) = Some(built);
    }

    pub fn build(&self, extra_files: &ExtraFiles, builder: &Builder, pool: &WorkerPool) -> Result<Built> {
        let early = lock(&self.built_early).take();
        early.unwrap_or_else(|| {
            let source = extra_files.complete(&self.member.source, builder)?;
            pool.with_executor(|executor| builder.build(&source, Purpose::Submission, executor))
        })
    }

    pub(super) fn empty_result(&self, builder: &Builder) -> SubmissionResult {
        SubmissionResult {
            path: self.member.path.clone(),
            name: self.member.name.clone(),
            language: builder.language(&self.member.source).unwrap_or_default(),
            ..SubmissionResult::default()
        }
    }
}

/// A submission's way through the tests, as far as it has got.
pub struct JudgingState<'a> {
    pub judge: &'a Judge<'a>,
    pub range: TestRange,
    pub totals: Totals,
    pub entry: &'a mut SubmissionResult,
    /// Where the failure shows only under the sanitizers: the program as they have it.
    pub sanitized: Option<Program>,
}

impl Campaign<'_> {
    /// Builds a submission. Where that gives no program, the entry says why.
    pub(super) fn admit(&self, submission: &Submission) -> (SubmissionResult, Option<Program>) {
        let mut entry = submission.empty_result(self.builder);
        match submission.build(&self.problem.extra_files, self.builder, self.pool) {
            Ok(Built::Ready(program)) => {
                self.emit(Event::Detail(&format!("{}: {}", escape_line(&entry.path), program.how_built())));
                entry.language = program.language().to_owned();
                entry.notes = program.notes().to_vec();
                return (entry, Some(program));
            }
            Ok(Built::Rejected(error)) => {
                entry.verdict = Some(Verdict::Ce);
                self.give_no_points(&mut entry);
                entry.failure =
                    Some(Failure { message: error.message, stderr: lossy(&error.log), ..Failure::default() });
            }
            Err(Error::Stopped(_)) => {}
            Err(error) => record_judge_error(&mut entry, &error),
        }
        (entry, None)
    }

    /// Takes a program through `run`, which returns its first failure, and completes its entry.
    pub(super) fn judge_and_record(
        &self,
        submission: &Submission,
        judge: &Judge,
        entry: &mut SubmissionResult,
        run: impl FnOnce(&mut JudgingState) -> JudgeResult<Option<FailingTest>>,
    ) {
        let mut state = JudgingState {
            judge,
            range: TestRange::up_to(0),
            totals: Totals::default(),
            entry,
            sanitized: None,
        };
        let found = run(&mut state);
        let JudgingState { range, totals, sanitized, .. } = state;
        totals.write_to(entry);
        entry.only_run = if self.problem.compares_outputs() { entry.only_run } else { 0 };
        let concluded = found.and_then(|found| {
            match (found, sanitized) {
                (Some(failing), None) => self.record_failure(submission, judge, failing, &totals, entry),
                (Some(failing), Some(program)) => {
                    // Every smaller test would be run by exec, and slowly.
                    let as_found = Self { failures: super::Failures::AsFound, ..self.noting(self.problem) };
                    as_found.record_failure(
                        submission,
                        &Judge::new(self.problem, program),
                        failing,
                        &totals,
                        entry,
                    );
                    entry.failure.iter_mut().for_each(|failure| failure.reproduce += " --sanitize");
                    lock(&as_found.unsaved).take().map(|error| self.note_write_error::<()>(Err(error)));
                }
                (None, _) => {
                    self.ensure_outputs_were_compared(&totals)?;
                    entry.verdict = Some(Verdict::Ac);
                }
            }
            Ok(())
        });
        match concluded {
            Ok(()) => {}
            Err(error) if !error.cause.is_stopped() => {
                self.record_judge_error_on_test(submission, entry, &error)
            }
            Err(JudgeError { test: Some(test), unconfirmed: Some(outcome), .. }) => {
                self.keep_unconfirmed(
                    submission,
                    judge,
                    &FailingTest { test: *test, outcome: *outcome },
                    entry,
                );
            }
            Err(_) => {}
        }
        if let Some(failure) = &mut entry.failure {
            failure.index = Some(range.next);
        }
        self.remark(judge, &totals, entry);
    }

    /// Passing is no verdict where any output, or none, would have passed.
    pub(super) fn ensure_outputs_were_compared(&self, totals: &Totals) -> Result<()> {
        let checker = &self.problem.checker;
        checker.ensure_it_rejects()?;
        if self.problem.interactor.is_some() {
            return Ok(());
        }
        if totals.blank_reference_answers > 0
            && totals.blank_reference_answers + totals.blank_answer_files == totals.passed
        {
            self.pool.with_executor(|executor| judge::ensure_reference_prints(self.problem, executor))?;
        }
        if let Some(cause) =
            self.problem.learnt.reach.cause().filter(|_| totals.passed_without_answer == totals.passed)
        {
            let what = format!("answered none of the tests, so nothing was compared: it {cause}");
            return Err(HelperError { role: Role::Reference, what, seed: None, stderr: Vec::new() }.into());
        }
        if checker.needs_answer() {
            ensure!(
                totals.passed < 2 || totals.blank_answer_files < totals.passed,
                "every answer file is empty, so nothing was compared"
            );
            ensure!(
                totals.is_stress || totals.passed_without_answer < totals.passed,
                "there is no answer to compare its output with; give a reference with --ref, or look for \
                 crashes with `countercase stress`"
            );
        }
        Ok(())
    }

    /// What is worth knowing whatever the verdict.
    fn remark(&self, judge: &Judge, totals: &Totals, entry: &mut SubmissionResult) {
        if entry.verdict == Some(Verdict::Ac) && totals.differs_from_reference {
            entry.notes.push(OTHER_TIES.into());
        }
        let learnt = &self.problem.learnt;
        if let Some(cause) = learnt.reach.cause().filter(|_| totals.passed_without_answer > 0) {
            let sizes = learnt
                .reach
                .sizes()
                .map(|sizes| sizes.map(|size| format!(" (up to {size})")))
                .unwrap_or_default();
            entry.notes.push(format!(
                "outputs were compared on {}{}; {}{} could only show a crash or a broken limit, as the \
                 reference {cause}",
                count(totals.tests - totals.passed_without_answer, "test"),
                sizes[0],
                count(totals.passed_without_answer, "more test"),
                sizes[1],
            ));
        } else if totals.passed_without_answer > 0
            && entry.slowest.is_none()
            && self.problem.compares_outputs()
            && self.problem.checker.needs_answer()
        {
            entry.notes.push(format!(
                "its output was not checked on {}, as there is no reference; give one with --ref",
                count(totals.passed_without_answer, "test")
            ));
        }
        // Before the suite is through, the tests at the bounds may be yet to come.
        let has_passed = entry.verdict == Some(Verdict::Ac) && totals.is_stress;
        let generator =
            self.problem.generator.as_ref().filter(|it| has_passed && totals.tests >= it.suite_len());
        if let Some(shortfall) = generator.and_then(|it| it.shortfall(&learnt.reach.greatest())) {
            entry.notes.push(format!(
                "{shortfall}. Check for a rule that is too tight, or give a generator with --gen"
            ));
        }
        let counted = [
            (
                &learnt.dropped_by_reference,
                match self.problem.is_drafted() {
                    true => "dropped as the reference fails there, so the draft may be too loose",
                    false => "dropped as outside the statement, by the reference's exit status 43",
                },
            ),
            (
                &learnt.dropped_by_validator,
                if self.problem.spec.is_some() {
                    "dropped because the validator rejects what the spec allows"
                } else {
                    "dropped because the validator rejects what a new seed gave"
                },
            ),
            (&learnt.respaced, "given the spacing that the spec has"),
        ];
        for (tests, fate) in
            counted.map(|(tests, fate)| (tests.load(std::sync::atomic::Ordering::Relaxed), fate))
        {
            entry.notes.extend((tests > 0).then(|| {
                format!("{} {} {fate}", count(tests, "test"), if tests == 1 { "was" } else { "were" })
            }));
        }
        if judge.distrusts_fork() {
            let note =
                "it failed a test only when forked from a server, so it was started by exec from then on";
            entry.notes.push(note.into());
        }
        entry.notes.extend(judge.program.note_on_files());
        if self.problem.generator.as_ref().is_some_and(|generator| generator.is_unrepeatable()) {
            let note = "the generator gives different tests for one seed, so --seed cannot repeat this run; \
                        seed it from its first argument";
            entry.notes.push(note.into());
        }
        if totals.generated >= 10 && totals.distinct() * 2 <= totals.generated {
            entry.notes.push(format!(
                "the generator repeats itself: {} in {}. Seed it from its first argument, or widen its ranges",
                count(totals.distinct(), "distinct test"),
                grouped(totals.generated),
            ));
        }
        self.emit(Event::Detail(&format!(
            "{}: {} from a fork server, {} by exec",
            escape_line(&entry.path),
            count(totals.forked, "run"),
            grouped(totals.tests - totals.forked),
        )));
    }
}

/// Gives the verdict `JE`.
pub fn record_judge_error(entry: &mut SubmissionResult, error: &Error) {
    entry.verdict = Some(Verdict::Je);
    (entry.score, entry.subtasks) = (None, Vec::new());
    entry.failure = Some(match error {
        Error::Helper(fault) => Failure {
            message: fault.to_string(),
            role: Some(fault.role),
            seed: fault.seed,
            stderr: lossy(&fault.stderr),
            ..Failure::default()
        },
        _ => Failure { message: escape_line(error.to_string()), ..Failure::default() },
    });
}
