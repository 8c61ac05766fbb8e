//! `stress` and `shrink`: one submission, on fresh tests or on a given one.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::contender::Course;
use super::saved::Replayed;
use super::search::Unconfirmed;
use super::{Campaign, Contender, Event, Span, Tally};
use crate::judge::{self, Finding, Judge, Readiness};
use crate::problem::{Fault, Order, Test, Validity};
use crate::record::{Entry, Shard};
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
        self.try_alone(contender, |course| {
            course.tally.is_hunt = true;
            if options.replay
                && let Some(finding) = self.replay(course)?
            {
                return Ok(Some(finding));
            }
            course.span = options.span();
            let fetch = |index, executor: &mut _| self.generate(index, executor);
            match self.search(course.judge, &mut course.span, &fetch, &mut course.tally) {
                // Ctrl-C is one of the ordinary ends of a hunt: the tests that were finished stand.
                Err(error)
                    if judge::is_stopped(&error) && !error.is::<Unconfirmed>() && course.tally.tests > 0 =>
                {
                    Ok(None)
                }
                found => found,
            }
        })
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
        let saved = self.archive.replay(self.problem, &course.judge.program);
        for note in &saved.notes {
            self.emit(Event::Warning(note));
        }
        for Replayed { test, has_same_generator } in saved.tests {
            let Some(test) = self.if_still_legal(test)? else { continue };
            let is_proof = has_same_generator || self.is_legal_under_a_new_generator(&test)?;
            let (fetch, mut aside) = (|_, _: &mut _| Ok(test.clone()), Tally::default());
            let tally = if is_proof { &mut course.tally } else { &mut aside };
            let name = escape_line(&test.name);
            match self.search(course.judge, &mut Span::up_to(1), &fetch, tally) {
                Ok(None) => {}
                Ok(Some(finding)) if is_proof => {
                    course.entry.notes.push("this counterexample was saved by an earlier run".into());
                    return Ok(Some(finding));
                }
                Ok(Some(_)) => course.entry.notes.push(format!(
                    "it fails {name}, which the generator no longer makes; if that test is legal, the program is wrong"
                )),
                Err(error) => self.emit(Event::Warning(&format!("{name} proves nothing, since {}", error.downcast::<Fault>()?))),
            }
        }
        if course.tally.passed > 0 {
            let saved = count(course.tally.passed, "counterexample");
            course.entry.notes.push(format!("it passes the {saved} saved by earlier runs"));
        }
        Ok(None)
    }

    /// The generator may have been changed because its tests were not legal.
    fn is_legal_under_a_new_generator(&self, test: &Test) -> Result<bool> {
        let (Some(generator), Some(origin), Validity::Generated) =
            (&self.problem.generator, test.origin, test.validity)
        else {
            return Ok(matches!(test.validity, Validity::Checked | Validity::Supplied));
        };
        let order = Order { seed: origin.seed, index: origin.index, size: Some(origin.size), strategy: None };
        Ok(self.crew.solo(|executor| generator.generate(order, executor))?.input == test.input)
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
