//! `countercase completions`

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Status;
use crate::cli::args::Cli;
use crate::report::console::Console;

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  countercase completions bash > ~/.local/share/bash-completion/completions/countercase"
)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "countercase", &mut script);
        console.data(&script)?;
        Ok(Status::Accepted)
    }
}
