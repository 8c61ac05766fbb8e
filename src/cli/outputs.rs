//! Delivering a report in the forms that were asked for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::args::Outputs;
use super::status::Status;
use crate::error::{Context, Result, ensure};
use crate::files::{self, Names};
use crate::record::{Report, SubmissionResult, Verdict};
use crate::report::console::Console;
use crate::report::gradebook::Gradebook;
use crate::report::{csv, gradescope, html, junit, terminal};
use crate::text::{escape_line, some_of};

/// A form of the report that goes to a file.
struct Form {
    flag: &'static str,
    render: fn(&Report) -> Result<Vec<u8>>,
    /// What each such report has near its start.
    mark: &'static str,
}

const FORMS: [Form; 4] = [
    Form { flag: "--html", render: |report| Ok(html::render(report).into_bytes()), mark: html::MARK },
    Form { flag: "--csv", render: csv::render, mark: "name,path,language,verdict," },
    Form { flag: "--junit", render: junit::render, mark: r#"<testsuites name="countercase""# },
    Form { flag: "--gradescope", render: gradescope::render, mark: gradescope::MARK },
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
        let is_unclaimed = is_temporary
            || ["", "html", "htm", "csv", "xml", "json"].contains(&files::extension_of(path).as_str());
        start.is_empty() && is_unclaimed || String::from_utf8_lossy(&start).contains(self.mark)
    }
}

impl Outputs {
    fn files(&self) -> impl Iterator<Item = (&PathBuf, &'static Form)> {
        [&self.html, &self.csv, &self.junit, &self.students.gradescope]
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
        self.students.feedback.iter().try_for_each(files::check_folder_writable)?;
        if let Some(path) = self.grades_path() {
            files::check_writable(&path)?;
            let name = escape_line(&*path.to_string_lossy());
            ensure!(
                !taken.contains(&place(&path)) && self.roster.as_deref().and_then(place) != place(&path),
                "{name} is named twice, and the grades would overwrite it"
            );
            // A table of grades may have been edited since, and has no mark to tell by.
            ensure!(
                !path.is_file(),
                "{name} is there already; remove it, or name another file with --grades"
            );
        }
        Ok(())
    }

    fn grades_path(&self) -> Option<PathBuf> {
        let roster = self.roster.as_ref()?;
        Some(self.grades.clone().unwrap_or(
            roster.with_file_name(format!("{}-graded.csv", roster.file_stem().unwrap_or_default().display())),
        ))
    }

    pub fn gradebook(&self, problem: &str) -> Result<Option<Gradebook>> {
        let read = |path: &PathBuf| {
            Gradebook::read(&files::read(path)?, self.column.as_deref(), problem)
                .with_context(|| escape_line(&*path.to_string_lossy()))
        };
        self.roster.as_ref().map(read).transpose()
    }

    fn write_grades(&self, report: &mut Report, console: &Console) -> Result<()> {
        let Some((book, path)) = self.gradebook(&report.problem)?.zip(self.grades_path()) else {
            return Ok(());
        };
        ensure!(
            report.shard.is_none() && !report.interrupted,
            "no grades are written for a part of a class; give --roster to the whole run, or to `merge`"
        );
        let (table, strangers) = book.fill(report)?;
        if !strangers.is_empty() {
            console.warning(&format!("these match no one student of the roster: {}", some_of(&strangers)));
        }
        files::write_atomically(&path, table)?;
        console.note(&format!("the grades are in {}", path.display()));
        Ok(())
    }

    fn write_feedback(&self, report: &Report) -> Vec<Result<()>> {
        let (Some(folder), mut names) = (&self.students.feedback, Names::default()) else {
            return Vec::new();
        };
        let write = |entry: &SubmissionResult| {
            let name = if entry.name.contains('/') || !Path::new(&entry.path).ends_with(&entry.name) {
                &entry.name
            } else {
                entry.name.rsplit_once('.').map_or(&*entry.name, |(stem, _)| stem)
            };
            let stem =
                name.replace(|letter: char| !letter.is_alphanumeric() && !" _-'".contains(letter), "-");
            write_page(
                &folder.join(names.claim(&stem[..stem.floor_char_boundary(200)], ".html")),
                &html::feedback::render(report, entry),
            )
        };
        report.submissions.iter().filter(|entry| entry.verdict.is_some()).map(write).collect()
    }

    /// One form that cannot be written keeps none of the others from being so.
    pub fn deliver(&self, mut report: Report, console: &Console) -> Result<Status> {
        let mut results = vec![self.write_grades(&mut report, console)];
        let report = &report;
        // An earlier result must not be taken for this run's.
        self.students
            .gradescope
            .iter()
            .filter(|path| path.is_file())
            .for_each(|path| _ = std::fs::remove_file(path));
        results
            .extend(self.files().map(|(path, form)| files::write_atomically(path, (form.render)(report)?)));
        results.extend(self.write_feedback(report));
        results.push(match self.json {
            true => console.json(report),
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

/// Replaces only an earlier page of ours.
pub fn write_page(path: &Path, page: &str) -> Result<()> {
    ensure!(
        FORMS[0].may_replace(path),
        "{} is not an earlier page of countercase's, so it is not replaced",
        escape_line(&*path.to_string_lossy())
    );
    files::write_atomically(path, page)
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
