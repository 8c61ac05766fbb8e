//! `countercase init`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::reproduce::{operand, quoted};
use crate::cli::status::Status;
use crate::error::Result;
use crate::formats::starter;
use crate::report::console::Console;
use crate::text::escape_line;

/// Write a small working problem to edit
#[derive(Args)]
#[command(after_help = "Example:\n  countercase init my-problem")]
pub struct Init {
    /// Where to write it
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Write an interactive problem
    #[arg(long)]
    interactive: bool,
    /// Write only a checker to fill in, for a problem with several right answers
    #[arg(long, conflicts_with = "interactive")]
    checker: bool,
}

impl Init {
    pub fn run(self, console: &Console) -> Result<Status> {
        let written = starter::write(
            &self.dir,
            if self.checker {
                starter::Example::Checker
            } else if self.interactive {
                starter::Example::Interactive
            } else {
                starter::Example::Batch
            },
        )?;
        let shown = |path: &Path| escape_line(&*path.to_string_lossy());
        let mut text: String = written.iter().map(|path| format!("wrote {}\n", shown(path))).collect();
        if let Some(solution) = written.first().filter(|_| !self.checker) {
            let [dir, solution] = [&self.dir, solution].map(|path| quoted(&operand(&path.to_string_lossy())));
            text +=
                &format!("\nThe solution has a bug. To find it:\n  countercase stress {dir} {solution}\n");
        }
        console.print(&text)?;
        Ok(Status::Accepted)
    }
}
