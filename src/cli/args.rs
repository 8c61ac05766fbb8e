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
}
