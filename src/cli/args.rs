//! The commands, and the groups of flags that several of them share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::commands::{
    check, completions, export, generate, init, judge, merge, show, shrink, solve, stress, validate,
};
use super::values;
use crate::exec::SandboxMode;
use crate::problem::Protocol;
use crate::text::Mode;

const OVERVIEW: &str = "\
Examples:
  countercase judge worm sol.cpp
  countercase stress sol.cpp --gen gen.py --ref brute.cpp
  countercase judge abbott submissions/ --html class.html

Exit status: 0 accepted or valid, 1 rejected, 2 wrong usage or a fault of the problem, 130 interrupted.";

/// Judges contest programs, and finds the smallest legal test that a wrong one fails.
#[derive(Parser)]
#[command(name = "countercase", version, after_help = OVERVIEW, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Say how programs were built and run
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Judge(judge::JudgeArgs),
    Stress(stress::Stress),
    Shrink(shrink::Shrink),
    /// List the built-in problems and their strategies
    #[command(after_help = "Example:\n  countercase problems")]
    Problems,
    Solve(solve::Solve),
    Validate(validate::Validate),
    Check(check::Check),
    Show(show::Show),
    Gen(generate::Gen),
    Export(export::Export),
    Merge(merge::Merge),
    Init(init::Init),
    /// Show the compilers found, and try which protections hold here
    #[command(after_help = "Example:\n  countercase doctor")]
    Doctor,
    Completions(completions::Completions),
}

/// Everything that says what the problem is and how its programs are run.
#[derive(Args, Default, Clone)]
pub struct Setup {
    #[command(flatten)]
    pub parts: Parts,
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args, Default, Clone)]
#[command(next_help_heading = "The problem")]
pub struct Parts {
    /// Use these tests instead of the problem's suite: a folder, a zip or one input file
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,
    /// The generator: a source, an executable or a quoted command. It gets a seed as its first argument, or
    /// wherever the command has {seed}; {size} grows from test to test
    #[arg(long = "gen", value_name = "PROGRAM")]
    pub generator: Option<String>,
    /// The largest {size} that the generator is given
    #[arg(long, value_name = "N")]
    pub max_size: Option<usize>,
    /// The program that gives right answers
    #[arg(long = "ref", value_name = "PROGRAM")]
    pub reference: Option<String>,
    /// The program that says whether an output is right, in testlib's or the ICPC package's protocol
    #[arg(long, value_name = "PROGRAM")]
    pub checker: Option<String>,
    /// The checker's protocol [default: found out by trying]
    #[arg(long, value_name = "NAME", value_parser = values::one_of(values::PROTOCOLS))]
    pub checker_protocol: Option<Protocol>,
    /// The program that says whether a test is legal
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Option<String>,
    /// How to compare outputs [default: lines for the built-in problems, tokens for others]
    #[arg(long, value_name = "MODE", value_parser = values::one_of(values::COMPARE_MODES))]
    pub compare: Option<Mode>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS", value_parser = values::tolerance)]
    pub tolerance: Option<f64>,
    /// Feed supplied tests byte for byte, without cleaning them
    #[arg(long)]
    pub raw: bool,
}

#[derive(Args, Default, Clone)]
#[command(next_help_heading = "Limits for each run")]
pub struct LimitFlags {
    /// CPU time [default: 3, or the problem's own]
    #[arg(long, value_name = "SECONDS", value_parser = values::duration)]
    pub time_limit: Option<Duration>,
    /// Peak resident memory [default: 256, or the problem's own]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes())]
    pub memory_limit: Option<u64>,
    /// Standard output [default: 8, or the problem's own]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes())]
    pub output_limit: Option<u64>,
    /// CPU time for a generator, reference, validator or checker
    #[arg(long, value_name = "SECONDS", value_parser = values::duration)]
    pub part_time_limit: Option<Duration>,
}

#[derive(Args, Default, Clone)]
#[command(next_help_heading = "Building and running")]
pub struct Running {
    /// Parallel runs; results don't depend on it [default: the cores available]
    #[arg(short, long, value_name = "N", value_parser = values::jobs())]
    pub jobs: Option<usize>,
    /// Use the protections there are, refuse to run without all of them, or use none [default: auto]
    #[arg(long, value_name = "MODE", value_parser = values::one_of(values::SANDBOX_MODES))]
    pub sandbox: Option<SandboxMode>,
    /// Build C and C++ submissions with sanitizers, to expose undefined behaviour
    #[arg(long)]
    pub sanitize: bool,
    /// Let a submission have this many processes, as a wrapper script needs [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    pub processes: Option<u32>,
    /// Also supply the test as a file of this name
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<String>,
    /// Take the submission's output from the file of this name
    #[arg(long, value_name = "NAME")]
    pub output_file: Option<String>,
    /// Start every run by exec, which is slower and gives the same verdicts
    #[arg(long)]
    pub no_fork_server: bool,
}

/// What happens to a failure.
#[derive(Args, Default)]
#[command(next_help_heading = "Failures")]
pub struct FailureFlags {
    /// Report the failing test as it was found
    #[arg(long)]
    pub no_shrink: bool,
    /// Where failures are saved [default: countercase.out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// When a hunt ends.
#[derive(Args, Default)]
pub struct StressFlags {
    /// Hunt through this many tests
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    /// Hunt for this long, such as 30s or 5m [default: 10s, unless --runs is given]
    #[arg(long = "for", value_name = "TIME", value_parser = values::duration)]
    pub time: Option<Duration>,
}

/// The forms that a report takes.
#[derive(Args, Default)]
#[command(next_help_heading = "Reports")]
pub struct Outputs {
    /// Print the report as JSON, and nothing else on standard output
    #[arg(long)]
    pub json: bool,
    /// Also write it as one self-contained page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Also write it as a table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Also write it as JUnit XML for a CI system
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}
