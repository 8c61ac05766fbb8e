//! The command line: arguments in, a file a command, an exit status out.

mod args;
mod commands;
mod input;
mod judging;
mod outputs;
mod reproduce;
mod session;
mod values;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::judge::is_stopped;
use crate::problem::HelperError;
use crate::report::console::{Console, is_closed_pipe};
use crate::report::terminal;
use args::{Cli, Command};
use input::Unreadable;

/// How a command ended. The numbers are its exit status, and a higher one overrides a lower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Accepted = 0,
    Rejected = 1,
    Trouble = 2,
    Interrupted = 130,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    crate::exec::os::release_large_buffers_when_freed();
    let Cli { command, verbose } = Cli::parse();
    let console = Console::new(verbose);
    let status = dispatch(command, &console).unwrap_or_else(|error| complain(&error, &console));
    ExitCode::from(status as u8)
}

fn dispatch(command: Command, console: &Console) -> Result<Status> {
    match command {
        Command::Judge(command) => command.run(console),
        Command::Stress(command) => command.run(console),
        Command::Shrink(command) => command.run(console),
        Command::Problems => commands::problems::run(console),
        Command::Solve(command) => command.run(console),
        Command::Validate(command) => command.run(console),
        Command::Check(command) => command.run(console),
        Command::Show(command) => command.run(console),
        Command::Gen(command) => command.run(console),
        Command::Export(command) => command.run(console),
        Command::Merge(command) => command.run(console),
        Command::Init(command) => command.run(console),
        Command::Doctor => commands::doctor::run(console),
        Command::Completions(command) => command.run(console),
    }
}

fn complain(error: &anyhow::Error, console: &Console) -> Status {
    if is_closed_pipe(error) {
        return Status::Accepted;
    }
    if is_stopped(error) {
        console.error("interrupted");
        return Status::Interrupted;
    }
    if let Some(unreadable) = error.downcast_ref::<Unreadable>() {
        unreadable.show(console);
    } else if let Some(fault) = error.downcast_ref::<HelperError>() {
        let seed = fault.seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
        console.error(&format!("JE: {error:#}{seed}"));
        if !fault.stderr.is_empty() {
            let title = format!("Messages from the {}", fault.role);
            console.remark(&terminal::block(&title, &crate::text::escape(&fault.stderr), 25));
        }
    } else {
        console.error(&format!("{error:#}"));
    }
    Status::Trouble
}
