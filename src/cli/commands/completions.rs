//! `countercase completions`

use clap::Args;
use clap_complete::Shell;

use crate::cli::status::Status;
use crate::error::Result;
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
    pub fn run(self, mut command: clap::Command, console: &Console) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "countercase", &mut script);
        console.data(&script)?;
        Ok(Status::Accepted)
    }
}
