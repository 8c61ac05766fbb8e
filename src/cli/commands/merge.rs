//! `countercase merge`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::Outputs;
use crate::cli::input::Input;
use crate::cli::status::Status;
use crate::error::{Context, Result};
use crate::record::Report;
use crate::report::console::Console;

/// Join the JSON reports of shards into the report of the whole run
#[derive(Args)]
#[command(after_help = "Example:\n  countercase merge shard-*.json --html class.html")]
pub struct Merge {
    /// One report from --json for each shard. A single report of a whole run is shown again
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

impl Merge {
    pub fn run(self, console: &Console) -> Result<Status> {
        self.outputs.check(&self.reports)?;
        let parts = self.reports.iter().map(|path| {
            let input = Input::new(Some(path));
            Ok((input.name(), Report::from_json(&input.read()?).with_context(|| input.name())?))
        });
        self.outputs.deliver(Report::merge(parts.collect::<Result<_>>()?)?, console)
    }
}
