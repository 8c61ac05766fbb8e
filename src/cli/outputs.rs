//! Delivering a report in the forms that were asked for.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Status;
use super::args::Outputs;
use crate::files;
use crate::record::{Report, Verdict};
use crate::report::console::Console;
use crate::report::{csv, html, junit, terminal};
use crate::text::escape_line;

type Renderer = fn(&Report) -> Result<Vec<u8>>;

impl Outputs {
    fn files(&self) -> impl Iterator<Item = (&PathBuf, Renderer)> {
        let html: Renderer = |report| Ok(html::render(report).into_bytes());
        let formats = [(&self.html, html), (&self.csv, csv::render), (&self.junit, junit::render)];
        formats.into_iter().filter_map(|(path, render)| Some((path.as_ref()?, render)))
    }

    /// Before the work starts, so that none is done for nothing and none of `inputs` is replaced.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut taken: Vec<_> = inputs.iter().map(|input| place(input)).collect();
        for (path, _) in self.files() {
            files::check_writable(path)?;
            let name = escape_line(&*path.to_string_lossy());
            ensure!(!taken.contains(&place(path)), "{name} is named twice, and a report would overwrite it");
            taken.push(place(path));
        }
        Ok(())
    }

    /// One form that cannot be written keeps none of the others from being so.
    pub fn deliver(&self, report: &Report, console: &Console) -> Result<Status> {
        let mut results: Vec<Result<()>> =
            self.files().map(|(path, render)| files::write_atomically(path, &render(report)?)).collect();
        results.push(match self.json {
            true => console.data(format!("{}\n", serde_json::to_string_pretty(report)?).as_bytes()),
            false => console.print(&terminal::render(report)),
        });
        let mut status = status_of(report);
        for error in results.into_iter().filter_map(Result::err) {
            console.error(&format!("{error:#}"));
            status = status.max(Status::Trouble);
        }
        Ok(status)
    }
}

fn status_of(report: &Report) -> Status {
    let statuses = report.submissions.iter().map(|entry| match entry.verdict {
        None => Status::Interrupted,
        Some(Verdict::Je) => Status::Trouble,
        Some(verdict) if entry.as_expected.unwrap_or(verdict == Verdict::Ac) => Status::Accepted,
        Some(_) => Status::Rejected,
    });
    let complaints = report.package.iter().flat_map(|check| &check.complaints).map(|_| Status::Rejected);
    statuses
        .chain(complaints)
        .chain(report.interrupted.then_some(Status::Interrupted))
        .max()
        .unwrap_or(Status::Accepted)
}
