//! `stress` and `shrink`: one submission, on fresh tests or on a given one.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::contender::Course;
use super::tally::Mark;
use super::{Campaign, Contender, Event, Span};
use crate::judge::{self, Finding, Judge, Readiness};
use crate::problem::{Fault, Test};
use crate::record::{Entry, Shard, Verdict};
use crate::text::{count, escape_line};

/// How long a hunt goes on.
#[derive(Debug, Clone, Copy)]
pub struct HuntOptions {
    /// Over all shards.
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Shard,
    /// Try the counterexamples of earlier runs first.
    pub replay: bool,
}

impl HuntOptions {
    /// The generator's indices to try, with the clock starting now.
    pub fn span(&self) -> Span {
        Span {
            next: self.shard.index - 1,
            end: self.runs.unwrap_or(u64::MAX),
            step: self.shard.count,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
        }
    }
}

impl Campaign<'_> {
    /// Hunts until a test fails or the options say to stop.
    pub fn stress(&self, contender: &Contender, options: &HuntOptions) -> Entry {
        let mut entry = self.try_alone(contender, |course| {
            if options.replay
                && let Some(finding) = self.replay(course)?
            {
                return Ok(Some(finding));
            }
            course.span = options.span();
            let fetch = |index, executor: &mut _| self.generate(index, executor);
            self.search(course.judge, &mut course.span, &fetch, &mut course.tally)
        });
        // Ctrl-C is one of the ordinary ends of a hunt: the tests that were finished stand.
        if entry.verdict.is_none() && entry.tests > 0 {
            entry.verdict = Some(Verdict::Ac);
        }
        entry
    }

    /// Judges on one test that the user gave.
    pub fn examine(&self, contender: &Contender, test: &Test) -> Entry {
        self.try_alone(contender, |course| {
            let fetch = |_, executor: &mut _| self.prepare_supplied(test, executor);
            course.span = Span::up_to(1);
            self.search(course.judge, &mut course.span, &fetch, &mut course.tally)
        })
    }

    fn try_alone(
        &self,
        contender: &Contender,
        run: impl FnOnce(&mut Course) -> Result<Option<Finding>>,
    ) -> Entry {
        let (mut entry, program) = self.admit(contender);
        if let Some(program) = program {
            self.put_through(contender, &Judge::new(self.problem, program), &mut entry, run);
        }
        entry
    }

    fn replay(&self, course: &mut Course) -> Result<Option<Finding>> {
        let saved = self.archive.replay(self.problem);
        for note in &saved.notes {
            self.emit(Event::Warning(note));
        }
        for test in saved.tests {
            let Some(test) = self.if_still_legal(test)? else { continue };
            let outcome = self.crew.solo(|executor| course.judge.settle(&test, executor))?;
            self.count(&mut course.tally, Mark::of(&test, &outcome));
            if !outcome.passed() {
                course.entry.notes.push("this counterexample was saved by an earlier run".into());
                return Ok(Some(Finding { test, outcome }));
            }
        }
        if course.tally.tests > 0 {
            let saved = count(course.tally.tests, "counterexample");
            course.entry.notes.push(format!("it passes the {saved} saved by earlier runs"));
        }
        Ok(None)
    }

    fn if_still_legal(&self, test: Test) -> Result<Option<Test>> {
        let name = escape_line(&test.name);
        let reason = match self.crew.solo(|executor| judge::prepare(self.problem, test, executor)) {
            Ok(Readiness::Ready(test)) => return Ok(Some(test)),
            Ok(Readiness::Illegal(objection)) => format!("it is not legal: {objection}"),
            // If the part is broken for good, the first fresh test will say so.
            Err(error) => error.downcast::<Fault>()?.to_string(),
        };
        self.emit(Event::Warning(&format!("{name} is not replayed, since {reason}")));
        Ok(None)
    }
}
