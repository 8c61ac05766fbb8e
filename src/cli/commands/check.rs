//! `countercase check`

use std::path::PathBuf;

use clap::Args;

use crate::cli::input::{Input, unless_unreadable};
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Result, ensure};
use crate::formats::Settings;
use crate::judge::{ensure_sound_answer, with_answer};
use crate::problem::CheckRequest;
use crate::report::console::Console;
use crate::report::terminal;
use crate::text::{self, Mode};

/// Say whether an output is right for a test
#[derive(Args)]
#[command(after_help = "\
Examples:
  countercase check abbott test.in my.out
  ./sol < test.in | countercase check worm test.in - --compare exact")]
pub struct Check {
    /// worm, abbott, a folder or a zip
    problem: String,
    /// The test. If the problem has no reference, its answer is the .ans file beside it
    input: PathBuf,
    /// The output to check; - for standard input
    output: PathBuf,
    #[command(flatten)]
    flags: Settings,
}

impl Check {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (input, output) = (Input::new(Some(&self.input)), Input::new(Some(&self.output)));
        ensure!(
            !(input.is_stdin() && output.is_stdin()),
            "only one of INPUT and OUTPUT can be standard input"
        );
        let read = || Ok((input.read()?, output.read()?));
        let ((bytes, mut written), mut session) =
            Session::for_input(&self.problem, &self.flags, console, read)?;
        let problem = session.problem_without_tests()?;
        let Some(test) = unless_unreadable(input.test(&bytes, &problem, false, console), console)? else {
            return Ok(Status::Rejected);
        };
        // An output in a file has been through a shell or an editor, which is not the program's doing.
        if session.description.comparison.mode != Mode::Exact
            && !self.flags.raw
            && let Ok(cleaned) = text::clean(&written)
        {
            output.remark(&cleaned.notes, &[], console);
            written = cleaned.bytes;
        }
        let test = session.pool.with_executor(|executor| with_answer(&problem, test, executor))?;
        ensure!(
            test.answer.is_some() || !problem.checker.needs_answer(),
            "there is no answer for {}; put an .ans file beside it, or give --ref",
            input.name()
        );
        let case = CheckRequest {
            test: &test,
            answer: test.answer.as_deref().unwrap_or_default(),
            output: &written,
        };
        let judgement = session.pool.with_executor(|executor| problem.checker.check(case, executor))?;
        problem.checker.ensure_it_rejects()?;
        if judgement.mismatch().is_some() {
            session.pool.with_executor(|executor| ensure_sound_answer(&problem, &test, executor))?;
        }
        console.print(&terminal::checked(&output.name(), case, &judgement))?;
        Ok(if judgement.mismatch().is_some() { Status::Rejected } else { Status::Accepted })
    }
}
