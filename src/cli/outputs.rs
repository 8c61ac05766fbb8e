//! Delivering a report in the forms that were asked for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::args::Outputs;
use super::status::Status;
use crate::error::{Result, ensure};
use crate::files;
use crate::record::{Report, Verdict};
use crate::report::console::Console;
use crate::report::{csv, html, junit, terminal};
use crate::text::escape_line;

/// A form of the report that goes to a file.
struct Form {
    flag: &'static str,
    render: fn(&Report) -> Result<Vec<u8>>,
    /// What each such report has near its start.
    mark: &'static str,
}

const FORMS: [Form; 3] = [
    Form {
        flag: "--html",
        render: |report| Ok(html::render(report).into_bytes()),
        mark: r#"<meta name="generator" content="countercase"#,
    },
    Form { flag: "--csv", render: csv::render, mark: "name,path,language,verdict," },
    Form { flag: "--junit", render: junit::render, mark: r#"<testsuites name="countercase""# },
];

impl Form {
    /// Whether `path` is free, a stream, or an earlier report in this form.
    fn may_replace(&self, path: &Path) -> bool {
        let mut start = Vec::new();
        if !path.is_file() {
            return true;
        } else if File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_err() {
            return false;
        }
        // An empty file is made by `mktemp` or by a redirection, unless it is named as a source or a test is.
        let is_temporary = path.file_stem().is_some_and(|stem| stem == "tmp");
        let is_unclaimed =
            is_temporary || ["", "html", "htm", "csv", "xml"].contains(&files::extension_of(path).as_str());
        start.is_empty() && is_unclaimed || String::from_utf8_lossy(&start).contains(self.mark)
    }
}

impl Outputs {
    fn files(&self) -> impl Iterator<Item = (&PathBuf, &'static Form)> {
        [&self.html, &self.csv, &self.junit]
            .into_iter()
            .zip(&FORMS)
            .filter_map(|(path, form)| Some((path.as_ref()?, form)))
    }

    /// Before the work starts, so that none is done for nothing and none of `inputs` is replaced.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut taken: Vec<_> = inputs.iter().map(|input| place(input)).collect();
        for (path, form) in self.files() {
            files::check_writable(path)?;
            let name = escape_line(&*path.to_string_lossy());
            ensure!(!taken.contains(&place(path)), "{name} is named twice, and a report would overwrite it");
            ensure!(
                form.may_replace(path),
                "{name} is not an earlier report from {}, so it is not replaced; give the report a name of its own",
                form.flag
            );
            taken.push(place(path));
        }
        Ok(())
    }

    /// One form that cannot be written keeps none of the others from being so.
    pub fn deliver(&self, report: &Report, console: &Console) -> Result<Status> {
        let mut results: Vec<Result<()>> =
            self.files().map(|(path, form)| files::write_atomically(path, (form.render)(report)?)).collect();
        results.push(match self.json {
            true => console.data(format!("{}\n", serde_json::to_string_pretty(report)?).as_bytes()),
            false => console.print(&terminal::render(report)),
        });
        let mut status = status_of(report);
        for error in results.into_iter().filter_map(Result::err) {
            console.error(&format!("{error}"));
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
