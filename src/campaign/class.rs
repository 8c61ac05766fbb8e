//! `judge`: one submission or hundreds, on the same fixed suite.

use super::first_failure::TestRange;
use super::groups::SHARED_TRIALS;
use super::resume_log::ResumeLog;
use super::submission::{JudgingState, Submission};
use super::suite::Suite;
use super::totals::Totals;
use super::{Campaign, Event};
use crate::error::Result;
use crate::judge::{FailingTest, Judge, JudgeResult};
use crate::program::Program;
use crate::record::{FailedTest, Group, Shard, SubmissionResult};
use crate::text::escape_line;

/// How far a submission is taken through the suite.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    UntilFailure,
    EveryTest,
}

pub struct ClassOptions<'a> {
    pub coverage: Coverage,
    /// Take over what an earlier run finished.
    pub resume: bool,
    /// Where finished entries are kept.
    pub resume_log: Option<&'a ResumeLog>,
    /// Find out what each student may be told.
    pub gives_feedback: bool,
}

impl ClassOptions<'_> {
    pub fn plain(coverage: Coverage) -> Self {
        Self { coverage, resume: false, resume_log: None, gives_feedback: false }
    }
}

impl Campaign<'_> {
    /// One entry for each submission, in their order, and the faults that they share.
    /// `everyone` is the whole class, of which the shard's share is returned.
    pub fn judge_class(
        &self,
        everyone: &[Submission],
        shard: Shard,
        options: &ClassOptions,
    ) -> Result<(Vec<SubmissionResult>, Vec<Group>)> {
        let suite = Suite::new(self)?;
        let places =
            Vec::from_iter((0..everyone.len()).filter(|&place| place < SHARED_TRIALS || shard.takes(place)));
        let judged = self.pool.map(&places, |&place| {
            let (mut entry, program) = self.judge_one(&everyone[place], &suite, options);
            if shard.takes(place) {
                if options.gives_feedback {
                    entry.feedback =
                        self.feedback(&everyone[place], &suite, &entry, program.as_ref(), options.resume);
                }
                self.finished_one();
            }
            (place, entry, program)
        });
        let first = Vec::from_iter(judged.iter().take(SHARED_TRIALS).map(|(_, entry, _)| entry));
        let entries = self.pool.map(
            &Vec::from_iter(judged.iter().filter(|(place, ..)| shard.takes(*place))),
            |(_, entry, program)| SubmissionResult {
                fails_alike: program
                    .as_ref()
                    .map(|program| self.shared_faults(entry, program, &first))
                    .unwrap_or_default(),
                ..entry.clone()
            },
        );
        let groups = Group::of(&entries);
        Ok((entries, groups))
    }

    /// Returns the entry, and the program if there is one.
    pub fn judge_one(
        &self,
        submission: &Submission,
        suite: &Suite,
        options: &ClassOptions,
    ) -> (SubmissionResult, Option<Program>) {
        if crate::exec::interrupt::requested() {
            return (submission.empty_result(self.builder), None);
        }
        let (mut entry, program) = self.admit(submission);
        let Some(program) = program else { return (entry, None) };
        if let Some(earlier) = options
            .resume_log
            .filter(|_| options.resume)
            .and_then(|resume_log| resume_log.recall(&entry.path, &program, &self.problem.store))
        {
            self.emit(Event::Detail(&format!(
                "{}: unchanged, so not judged again",
                escape_line(&entry.path)
            )));
            return (SubmissionResult { name: entry.name, ..earlier }, Some(program));
        }
        let mut judge = Judge::new(self.problem, program);
        judge.is_meant_to_time_out = submission.is_meant_to_time_out;
        self.judge_and_record(submission, &judge, &mut entry, |state| {
            let found = self.run_suite(state, suite, options.coverage)?;
            Ok(if options.gives_feedback {
                found.map(|found| self.open_instead(suite, &judge, found))
            } else {
                found
            })
        });
        if let Some(resume_log) = options.resume_log {
            self.note_write_error(resume_log.record(&entry, &judge.program));
        }
        (entry, Some(judge.program))
    }

    fn run_suite(
        &self,
        state: &mut JudgingState,
        suite: &Suite,
        coverage: Coverage,
    ) -> JudgeResult<Option<FailingTest>> {
        (state.range, state.totals) = (TestRange::up_to(suite.len()), Totals::planning(Some(suite.len())));
        if let Some(scoring) = &self.problem.scoring {
            return self.grade(scoring, suite, state, coverage == Coverage::EveryTest);
        }
        let JudgingState { judge, range, totals, entry, .. } = state;
        let fetch = |index, executor: &mut _| suite.get(index, executor);
        if coverage == Coverage::UntilFailure {
            return self.search(judge, range, &fetch, totals);
        }
        let mut first = None;
        let surveyed = self.survey(judge, range, &fetch, totals, |index, failing| {
            let (test, message) = (failing.test.name.clone(), failing.outcome.reason.message.clone());
            entry.failed_tests.push(FailedTest { test, verdict: failing.outcome.verdict, message });
            first.get_or_insert((index, failing));
        });
        match surveyed {
            // A failure that is already certain stands, though the rest of the tests were not run.
            Err(error) if !(first.is_some() && error.cause.is_stopped()) => Err(error),
            _ => Ok(first.map(|(index, failing)| {
                range.next = index;
                failing
            })),
        }
    }
}
