//! The command line: arguments in, a file a command, an exit status out.

mod args;
mod commands;
mod help;
mod input;
mod judging;
mod outputs;
mod reproduce;
mod session;
mod status;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::error::{Error, HelperError, Result};
use crate::report::console::{Console, is_closed_pipe};
use crate::report::terminal;
use crate::text::escape;
use status::Status;

const OVERVIEW: &str = "\
Examples:
  countercase judge worm sol.cpp
  countercase stress sol.cpp --gen gen.py --ref brute.cpp
  countercase judge abbott submissions/ --html class.html

Exit status: 0 accepted or valid, 1 rejected, 2 wrong usage or a fault of the problem, 130 interrupted.";

/// Judges contest programs, and finds the smallest legal test that a wrong one fails.
#[derive(Parser)]
#[command(name = "countercase", version, after_help = OVERVIEW, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Say how programs were built and run
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    Judge(commands::judge::JudgeArgs),
    Stress(commands::stress::Stress),
    Shrink(commands::shrink::Shrink),
    Debug(commands::debug::DebugArgs),
    Listen(commands::listen::Listen),
    /// List the built-in problems and their strategies
    #[command(after_help = "Example:\n  countercase problems")]
    Problems,
    Solve(commands::solve::Solve),
    Spec(commands::spec::Spec),
    Validate(commands::validate::Validate),
    Check(commands::check::Check),
    Show(commands::show::Show),
    Gen(commands::generate::Gen),
    Audit(commands::audit::AuditArgs),
    Export(commands::export::Export),
    Merge(commands::merge::Merge),
    Init(commands::init::Init),
    /// Show the compilers found, and try which protections hold here
    #[command(after_help = "Example:\n  countercase doctor")]
    Doctor,
    Completions(commands::completions::Completions),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    crate::exec::os::release_large_buffers_when_freed();
    let Cli { command, verbose } = <Cli as clap::FromArgMatches>::from_arg_matches(&grammar().get_matches())
        .unwrap_or_else(|error| error.exit());
    let console = Console::new(verbose);
    let status = dispatch(command, &console).unwrap_or_else(|error| complain(&error, &console));
    ExitCode::from(status as u8)
}

fn grammar() -> clap::Command {
    help::without_idle_flags(<Cli as clap::CommandFactory>::command())
}

fn dispatch(command: Command, console: &Console) -> Result<Status> {
    match command {
        Command::Judge(command) => command.run(console),
        Command::Stress(command) => command.run(console),
        Command::Shrink(command) => command.run(console),
        Command::Debug(command) => command.run(console),
        Command::Listen(command) => command.run(console),
        Command::Audit(command) => command.run(console),
        Command::Problems => commands::problems::run(console),
        Command::Solve(command) => command.run(console),
        Command::Spec(command) => command.run(console),
        Command::Validate(command) => command.run(console),
        Command::Check(command) => command.run(console),
        Command::Show(command) => command.run(console),
        Command::Gen(command) => command.run(console),
        Command::Export(command) => command.run(console),
        Command::Merge(command) => command.run(console),
        Command::Init(command) => command.run(console),
        Command::Doctor => commands::doctor::run(console),
        Command::Completions(command) => command.run(grammar(), console),
    }
}

fn complain(error: &Error, console: &Console) -> Status {
    match error {
        _ if is_closed_pipe(error) => return Status::Accepted,
        Error::Stopped(_) => {
            console.error("interrupted");
            return Status::Interrupted;
        }
        Error::Parse { file: Some(file), error } => console.parse_error(file, error),
        Error::Helper(HelperError { role, seed, stderr, .. }) => {
            let seed = seed.map(|seed| format!(" (seed {seed})")).unwrap_or_default();
            console.error(&format!("JE: {error}{seed}"));
            if !stderr.is_empty() {
                console.remark(&terminal::block(&format!("Messages from the {role}"), &escape(stderr), 25));
            }
        }
        _ => console.error(&error.to_string()),
    }
    Status::Trouble
}
