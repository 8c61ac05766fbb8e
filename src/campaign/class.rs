//! `judge`: one submission or hundreds, on the same fixed suite.

use anyhow::Result;

use super::contender::Course;
use super::journal::Journal;
use super::{Campaign, Contender, Event, Span, Suite, Tally};
use crate::judge::{Finding, Judge};
use crate::program::Program;
use crate::record::{Entry, FailedTest, Group};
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
    pub journal: Option<&'a Journal>,
}

impl Campaign<'_> {
    /// One entry for each contender, in their order, and the faults that they share.
    pub fn judge_class(
        &self,
        contenders: &[Contender],
        options: &ClassOptions,
    ) -> Result<(Vec<Entry>, Vec<Group>)> {
        let suite = Suite::new(self)?;
        let judged = self.crew.map(contenders, |contender| {
            let judged = self.judge_one(contender, &suite, options);
            self.finished_one();
            judged
        });
        let groups = self.shared_faults(&judged);
        Ok((judged.into_iter().map(|(entry, _)| entry).collect(), groups))
    }

    /// Returns the entry, and the program if there is one.
    pub fn judge_one(
        &self,
        contender: &Contender,
        suite: &Suite,
        options: &ClassOptions,
    ) -> (Entry, Option<Program>) {
        if crate::exec::interrupt::requested() {
            return (contender.blank_entry(self.builder), None);
        }
        let (mut entry, program) = self.admit(contender);
        let Some(program) = program else { return (entry, None) };
        if let Some(earlier) = options
            .journal
            .filter(|_| options.resume)
            .and_then(|journal| journal.recall(&entry.path, &program))
        {
            self.emit(Event::Detail(&format!(
                "{}: unchanged, so not judged again",
                escape_line(&entry.path)
            )));
            return (Entry { name: entry.name, ..earlier }, Some(program));
        }
        let judge = Judge::new(self.problem, program);
        self.put_through(contender, &judge, &mut entry, |course| {
            self.run_suite(course, suite, options.coverage)
        });
        if let Some(journal) = options.journal {
            self.keep_going(journal.record(&entry, &judge.program));
        }
        (entry, Some(judge.program))
    }

    fn run_suite(&self, course: &mut Course, suite: &Suite, coverage: Coverage) -> Result<Option<Finding>> {
        let Course { judge, span, tally, entry } = course;
        (*span, *tally) = (Span::up_to(suite.len()), Tally::planning(Some(suite.len())));
        let fetch = |index, executor: &mut _| suite.get(index, executor);
        if coverage == Coverage::UntilFailure {
            return self.search(judge, span, &fetch, tally);
        }
        let mut first = None;
        let surveyed = self.survey(judge, span, &fetch, tally, |index, finding| {
            let (test, message) = (finding.test.name.clone(), finding.outcome.reason.message.clone());
            entry.failed_tests.push(FailedTest { test, verdict: finding.outcome.verdict, message });
            first.get_or_insert((index, finding));
        });
        match surveyed {
            // A failure that is already certain stands, though the rest of the tests were not run.
            Err(error) if !(first.is_some() && crate::judge::is_stopped(&error)) => Err(error),
            _ => Ok(first.map(|(index, finding)| {
                span.next = index;
                finding
            })),
        }
    }
}
