//! `countercase problems`

use crate::builtin;
use crate::cli::status::Status;
use crate::error::Result;
use crate::report::console::Console;
use crate::report::style::{self, paint};
use crate::report::table::{self, Align};

pub fn run(console: &Console) -> Result<Status> {
    let sections = builtin::ALL.iter().map(|problem| {
        let rows = problem.strategies().into_iter().map(|(name, aim)| [name.into(), aim.into()]);
        let strategies = table::render([("Strategy", Align::Left), ("What it is after", Align::Left)], rows);
        let strategies: String = strategies.lines().map(|line| format!("  {line}\n")).collect();
        format!(
            "{}: {}\n{strategies}",
            paint(style::HEADING, problem.name()),
            problem.title().unwrap_or_default()
        )
    });
    console.print(&sections.collect::<Vec<_>>().join("\n"))?;
    Ok(Status::Accepted)
}
