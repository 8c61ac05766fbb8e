//! Many tests in parallel: a suite, a stress run, a class. A campaign prints nothing; it emits events
//! and returns entries for the report.

mod class;
mod evidence;
mod feedback;
mod first_failure;
mod grading;
mod groups;
mod guided;
mod overflow;
mod resume_log;
mod saved;
mod slowest;
mod stress;
mod submission;
mod suite;
mod totals;

use std::sync::Mutex;
use std::time::Instant;

use crate::error::{Error, Result};
use crate::pool::{WorkerPool, lock};
use crate::problem::{Problem, Test};
use crate::program::Builder;

pub use class::{ClassOptions, Coverage};
pub use evidence::judge_error_result;
pub use first_failure::TestRange;
pub use resume_log::ResumeLog;
pub use saved::{SavedFailures, load_test};
pub use stress::{Aim, StressOptions};
pub use submission::{OTHER_TIES, Submission};
pub use suite::Suite;
pub use totals::Totals;

/// What happens while a campaign runs. Texts are safe to print.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// One more test was judged, of so many if that is known.
    Tested {
        tests: u64,
        planned: Option<u64>,
    },
    /// The smallest failing test is now of this size.
    Shrinking {
        size: &'a str,
    },
    /// What a long piece of work is at.
    Stage(&'a str),
    /// One more submission has its entry.
    Finished,
    Warning(&'a str),
    /// For `--verbose`.
    Detail(&'a str),
}

/// What becomes of a failing test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failures {
    /// Made smaller, explained and saved.
    Shrunk,
    /// Explained and saved.
    AsFound,
    /// Only entered in the report, as when the submission is meant to fail.
    Noted,
}

/// Gives the command that judges a submission, by its path, on a test, by the path it is saved at.
pub type Reproduce<'a> = &'a (dyn Fn(&str, &str, &Test) -> String + Sync);

/// Everything that the submissions of one run share.
pub struct Campaign<'a> {
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    pub pool: &'a WorkerPool,
    pub saved_failures: &'a SavedFailures,
    pub seed: u64,
    pub failures: Failures,
    /// When shrinking must end, if sooner than usual.
    pub deadline: Option<Instant>,
    pub observer: &'a (dyn Fn(Event) + Sync),
    pub reproduce: Reproduce<'a>,
    /// The first file that could not be written. Judging goes on, so that no verdict is lost.
    pub unsaved: Mutex<Option<Error>>,
}

impl<'a> Campaign<'a> {
    /// The same campaign on a variant of its problem, for verdicts alone.
    pub fn noting(&self, problem: &'a Problem) -> Self {
        Self { problem, failures: Failures::Noted, unsaved: Mutex::default(), ..*self }
    }

    pub fn finished_one(&self) {
        self.emit(Event::Finished);
    }

    /// The same campaign, for failures that are shrunk until then at the latest.
    pub fn shrinking_until(&self, deadline: Option<Instant>) -> Self {
        Self { failures: Failures::Shrunk, deadline, ..self.noting(self.problem) }
    }

    pub fn emit(&self, event: Event) {
        (self.observer)(event);
    }

    fn note_write_error<T>(&self, written: Result<T>) -> Option<T> {
        written.map_err(|error| _ = lock(&self.unsaved).get_or_insert(error)).ok()
    }
}
