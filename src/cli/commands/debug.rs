//! `countercase debug`

use std::path::PathBuf;

use clap::Args;

use crate::campaign::SavedFailures;
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::error::{Context, Error, Result, bail, ensure};
use crate::exec::RunRequest;
use crate::files::{self, Folder};
use crate::formats::{NamedPaths, Settings};
use crate::program::{Built, Purpose, Roster};
use crate::report::console::Console;

/// Open gdb, lldb or pdb on the last failure
#[derive(Args)]
#[command(
    override_usage = "countercase debug [OPTIONS] [PROBLEM] <SUBMISSION> [INPUT]",
    after_help = "\
Examples:
  countercase debug sol.cpp
  countercase debug worm sol.py big.in

The program runs outside the sandbox, so debug only what you trust."
)]
pub struct DebugArgs {
    /// The problem, if it is not the current folder; the source; and the test, if it is not the last saved failure
    #[arg(value_name = "OPERAND", required = true, num_args = 1..=3)]
    operands: Vec<PathBuf>,
    /// Where failures are saved [default: countercase.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: Settings,
}

impl DebugArgs {
    pub fn run(mut self, console: &Console) -> Result<Status> {
        let first = &self.operands[0];
        let has_problem = self.operands.len() == 3
            || self.operands.len() == 2 && (!first.is_file() || Folder::is_archive(first));
        let problem =
            if has_problem { self.operands.remove(0).to_string_lossy().into_owned() } else { String::new() };
        let session = Session::open(
            &problem,
            &self.flags,
            &NamedPaths { submissions: &self.operands[..1], out: self.out.as_ref() },
            console,
        )?;
        let member = Roster::single(&self.operands[0], &[])?;
        let saved = || {
            SavedFailures::new(session.out(self.out.as_ref()), session.description.name.clone(), None)
                .latest(&member.name)
        };
        let input = self.operands.get(1).cloned().or_else(saved).with_context(|| {
            format!("no failure of {} is saved; run `judge` or `stress` first, or name a test", member.source)
        })?;
        let (stdin, source) = (
            files::read(&input)?,
            session.description.extra_files().complete(&member.source, &session.builder)?,
        );
        ensure!(
            session.description.helpers.interactor.is_none(),
            "an interactive problem cannot be debugged on a file; the failure's dialogue shows what the program read"
        );
        let command = session.pool.with_executor(|executor| {
            let request = RunRequest {
                stdin: &stdin,
                limits: session.description.settings.limits(),
                ..RunRequest::default()
            };
            let run = match session.builder.build(&source, Purpose::Submission, executor)? {
                Built::Ready(program) => program.solve(executor, request)?,
                Built::Rejected(error) => bail!("{source} does not compile: {error}"),
            };
            session.builder.debugger(
                &source,
                &std::path::absolute(&input)?,
                run.exceeded.is_none() && !run.succeeded(),
                executor,
            )
        })?;
        console.note(&format!("the test is {}", input.display()));
        // Nothing is dropped once the debugger has taken this process's place.
        let Session { builder: _builder, pool, description, .. } = session;
        drop((pool, description));
        Err(Error::from(crate::exec::os::replace_process(&command)).context("cannot start the debugger"))
    }
}
