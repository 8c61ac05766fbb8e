//! One submission, from its source to its entry in the report.

use std::sync::Mutex;

use anyhow::{Result, ensure};

use super::evidence::blame_problem;
use super::search::Unconfirmed;
use super::{Campaign, Event, Span, Tally};
use crate::crew::{Crew, lock};
use crate::judge::{self, Finding, Judge};
use crate::problem::Provisions;
use crate::program::{Builder, Built, Member, Program, Purpose};
use crate::record::{Entry, Failure, Verdict, lossy};
use crate::text::{count, escape_line, grouped};

/// The note on an output that is right but is not the reference's.
pub const OTHER_TIES: &str =
    "right, but ties are broken otherwise than by the reference; for a plain diff, try --compare exact";

/// A submission that is to be judged.
pub struct Contender {
    pub member: Member,
    built_early: Mutex<Option<Result<Built>>>,
}

impl Contender {
    pub fn new(member: Member) -> Self {
        Self { member, built_early: Mutex::default() }
    }

    /// Builds it ahead of its turn, which can then overlap the building of the problem's parts.
    pub fn build_early(&self, provisions: &Provisions, builder: &Builder, crew: &Crew) {
        let built = self.build(provisions, builder, crew);
        *lock(&self.built_early) = Some(built);
    }

    pub fn build(&self, provisions: &Provisions, builder: &Builder, crew: &Crew) -> Result<Built> {
        let early = lock(&self.built_early).take();
        early.unwrap_or_else(|| {
            let source = provisions.complete(&self.member.source, builder)?;
            crew.solo(|executor| builder.build(&source, Purpose::Submission, executor))
        })
    }

    pub(super) fn blank_entry(&self, builder: &Builder) -> Entry {
        Entry {
            path: self.member.path.clone(),
            name: self.member.name.clone(),
            language: builder.language(&self.member.source).unwrap_or_default(),
            ..Entry::default()
        }
    }
}

/// A submission's way through the tests, as far as it has got.
pub struct Course<'a> {
    pub judge: &'a Judge<'a>,
    pub span: Span,
    pub tally: Tally,
    pub entry: &'a mut Entry,
}

impl Campaign<'_> {
    /// Builds a submission. Where that gives no program, the entry says why.
    pub(super) fn admit(&self, contender: &Contender) -> (Entry, Option<Program>) {
        let mut entry = contender.blank_entry(self.builder);
        match contender.build(&self.problem.provisions, self.builder, self.crew) {
            Ok(Built::Ready(program)) => {
                self.emit(Event::Detail(&format!("{}: {}", escape_line(&entry.path), program.how_built())));
                entry.language = program.language().to_owned();
                entry.notes = program.notes().to_vec();
                return (entry, Some(program));
            }
            Ok(Built::Rejected(error)) => {
                entry.verdict = Some(Verdict::Ce);
                entry.failure =
                    Some(Failure { message: error.message, stderr: lossy(&error.log), ..Failure::default() });
            }
            Err(error) if judge::is_stopped(&error) => {}
            Err(error) => blame_problem(&mut entry, &error),
        }
        (entry, None)
    }

    /// Takes a program through `run`, which returns its first failure, and completes its entry.
    pub(super) fn put_through(
        &self,
        contender: &Contender,
        judge: &Judge,
        entry: &mut Entry,
        run: impl FnOnce(&mut Course) -> Result<Option<Finding>>,
    ) {
        let mut course = Course { judge, span: Span::up_to(0), tally: Tally::default(), entry };
        let found = run(&mut course);
        let Course { span, tally, .. } = course;
        tally.write_to(entry);
        let concluded = found.and_then(|found| {
            match found {
                Some(finding) => self.convict(contender, judge, finding, &tally, entry),
                None => {
                    self.ensure_outputs_were_compared(&tally)?;
                    entry.verdict = Some(Verdict::Ac);
                }
            }
            Ok(())
        });
        match concluded {
            Ok(()) => {}
            Err(error) if !judge::is_stopped(&error) => self.blame_problem_on_test(entry, &error),
            Err(error) => {
                if let Some(Unconfirmed(finding)) = error.downcast_ref() {
                    self.keep_unconfirmed(judge, finding, entry);
                }
            }
        }
        if let Some(failure) = &mut entry.failure {
            failure.index = Some(span.next);
        }
        self.remark(judge, &tally, entry);
    }

    /// Passing is no verdict where any output, or none, would have passed.
    pub(super) fn ensure_outputs_were_compared(&self, tally: &Tally) -> Result<()> {
        let checker = &self.problem.checker;
        checker.ensure_it_rejects()?;
        if tally.blank_reference_answers > 0
            && tally.blank_reference_answers + tally.blank_answer_files == tally.passed
        {
            self.crew.solo(|executor| judge::ensure_reference_prints(self.problem, executor))?;
        }
        if checker.needs_answer() {
            ensure!(
                tally.passed < 2 || tally.blank_answer_files < tally.passed,
                "every answer file is empty, so nothing was compared"
            );
            ensure!(
                tally.is_hunt || tally.passed_without_answer < tally.passed,
                "there is no answer to compare its output with; give a reference with --ref, or look for \
                 crashes with `countercase stress`"
            );
        }
        Ok(())
    }

    /// What is worth knowing whatever the verdict.
    fn remark(&self, judge: &Judge, tally: &Tally, entry: &mut Entry) {
        if entry.verdict == Some(Verdict::Ac) && tally.differs_from_reference {
            entry.notes.push(OTHER_TIES.into());
        }
        if tally.passed_without_answer > 0 && self.problem.checker.needs_answer() {
            entry.notes.push(format!(
                "its output was not checked on {}, as there is no reference; give one with --ref",
                count(tally.passed_without_answer, "test")
            ));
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
        if tally.generated >= 10 && tally.distinct() * 2 <= tally.generated {
            entry.notes.push(format!(
                "the generator repeats itself: {} in {}. Seed it from its first argument, or widen its ranges",
                count(tally.distinct(), "distinct test"),
                grouped(tally.generated),
            ));
        }
        self.emit(Event::Detail(&format!(
            "{}: {} from a fork server, {} by exec",
            escape_line(&entry.path),
            count(tally.forked, "run"),
            grouped(tally.tests - tally.forked),
        )));
    }
}
