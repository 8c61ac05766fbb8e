//! `countercase solve`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::builtin;
use crate::cli::input::Input;
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Context, Result};
use crate::formats::Settings;
use crate::report::console::{Console, DataStream};

/// Print the reference answer
#[derive(Args)]
#[command(
    after_help = "Examples:\n  countercase solve worm test.in\n  countercase gen abbott | countercase solve abbott"
)]
pub struct Solve {
    /// worm, abbott, a folder or a zip
    problem: String,
    /// The test [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    flags: Settings,
}

impl Solve {
    pub fn run(self, console: &Console) -> Result<Status> {
        let input = Input::new(self.input.as_deref());
        if let Some(builtin) = builtin::find(&self.problem).filter(|_| self.flags.reference.is_none()) {
            let mut out = DataStream::new();
            let remarks = builtin.solve(&mut input.open()?, &mut out).map_err(|error| input.blame(error))?;
            out.flush().context("cannot write to standard output")?;
            input.remark(&remarks.notes, &remarks.warnings, console);
            return Ok(Status::Accepted);
        }
        let (bytes, mut session) = Session::for_input(&self.problem, &self.flags, console, || input.read())?;
        let problem = session.problem_without_tests()?;
        let reference =
            problem.reference.as_ref().context("the problem has no reference; give one with --ref")?;
        let test = input.test(&bytes, &problem, false, console)?;
        console.data(&session.pool.with_executor(|executor| reference.answer(&test, executor))?)?;
        Ok(Status::Accepted)
    }
}
