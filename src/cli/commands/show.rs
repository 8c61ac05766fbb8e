//! `countercase show`

use std::path::PathBuf;

use clap::Args;

use crate::builtin;
use crate::cli::input::Input;
use crate::cli::status::Status;
use crate::error::{Context, Result};
use crate::report::console::Console;
use crate::report::picture;
use crate::text::{count, quote};

/// Draw the board or the maze
#[derive(Args)]
#[command(
    after_help = "Examples:\n  countercase show abbott test.in\n  countercase show worm test.in --output my.out --instance 3"
)]
pub struct Show {
    /// worm or abbott
    problem: String,
    /// The test [default: standard input]
    input: Option<PathBuf>,
    /// Also draw what this output claims
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw only this instance, counting from 1
    #[arg(long, value_name = "N")]
    instance: Option<std::num::NonZero<usize>>,
}

impl Show {
    pub fn run(self, console: &Console) -> Result<Status> {
        let builtin = builtin::find(&self.problem).with_context(|| {
            let names: Vec<&str> = builtin::ALL.iter().map(|builtin| builtin.name()).collect();
            format!(
                "unknown problem {}; only the built-in ones can be drawn: {}",
                quote(&self.problem),
                names.join(", ")
            )
        })?;
        let input = Input::new(self.input.as_deref());
        let tidied = builtin.tidy(&input.read()?).map_err(|error| input.blame(error))?;
        input.remark(&tidied.notes, &tidied.warnings, console);
        let output = self.output.map(|path| Input::new(Some(&path)).read()).transpose()?;
        let output = output.map(|bytes| crate::text::clean(&bytes).map_or(bytes, |cleaned| cleaned.bytes));
        let pictures = builtin.pictures(&tidied.bytes, output.as_deref());
        let chosen = match self.instance {
            Some(number) => pictures.get(number.get() - 1..number.get()).with_context(|| {
                format!("{} has only {}", input.name(), count(tidied.instances, builtin.noun()))
            })?,
            None => &pictures,
        };
        console.print(&chosen.iter().map(picture::render).collect::<Vec<_>>().join("\n"))?;
        Ok(Status::Accepted)
    }
}
