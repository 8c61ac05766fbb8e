//! The groups of flags that several commands share, besides the problem's settings.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::formats::values;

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

/// When a stress run ends.
#[derive(Args, Default)]
pub struct StressFlags {
    /// Hunt through this many tests
    #[arg(long, value_name = "N", value_parser = values::runs)]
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
    /// Who should have sent one: Canvas's gradebook, Moodle's grading worksheet, or any CSV of names
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Where the roster is written with its grades [default: beside it, as NAME-graded.csv]
    #[arg(long, value_name = "FILE", requires = "roster")]
    pub grades: Option<PathBuf>,
    /// The roster's column for the grade [default: that of its one assignment]
    #[arg(long, value_name = "HEADING", requires = "roster")]
    pub column: Option<String>,
    #[arg(skip)]
    pub students: StudentOutputs,
}

/// What students are given. Only `judge` can find out what they may be told.
#[derive(Args, Default, Clone)]
#[command(next_help_heading = "Reports")]
pub struct StudentOutputs {
    /// Write a page for each student, with nothing of a classmate or of a hidden test
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
    /// Write the one submission's result as Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
}
