//! The report for a person at a terminal: one submission in full, or a class as a table.

pub mod audit;
mod blocks;
mod class;
mod failure;
mod package;

use super::phrases::{self, memory, time};
use super::style::{self, paint};
use crate::problem::{CheckRequest, InputFormat, Validity};
use crate::record::diff::{Diff, Rejected};
use crate::record::{Command, Report, SubmissionResult, Verdict, lossy};
use crate::text::{Judgement, count, escape_line, grouped};
use blocks::{badge, labelled};

pub use blocks::block;

/// Styled text.
pub fn render(report: &Report) -> String {
    let results = match (report.submissions.as_slice(), &report.package) {
        (_, Some(check)) => class::render(report) + &package::render(report, check),
        ([entry], None) if report.skipped.is_empty() => single(report, entry),
        _ => class::render(report),
    };
    if report.left_out.is_empty() {
        return results;
    }
    let files =
        report.left_out.iter().map(|file| escape_line(format!("{}: {}", file.path, file.reason)) + "\n");
    results + &block("Left out of the tests", &files.collect::<String>(), 10)
}

/// What `check` says of the output that is called `name`.
pub fn checked(name: &str, case: CheckRequest, judgement: &Judgement) -> String {
    let verdict = Verdict::of(judgement);
    let mut text =
        format!("{} {name}: {}\n", paint(style::of_verdict(Some(verdict)), verdict), verdict.meaning());
    if *judgement == Judgement::RightOtherwise {
        text += &labelled("note:", crate::campaign::OTHER_TIES);
    }
    if let Some(mismatch) = judgement.mismatch() {
        text += &format!("{}\n", escape_line(&mismatch.message));
        if !case.answer.is_empty() {
            let (expected, actual) = (&lossy(case.answer), &lossy(case.output));
            text +=
                &failure::mismatch(&Diff::new(Rejected { expected, actual, line: mismatch.line, verdict }));
        }
    }
    text
}

/// A failure as plain text, with nothing that its student may not see.
pub fn for_student(report: &Report, entry: &SubmissionResult) -> String {
    let shown = phrases::for_student(entry);
    let failure =
        shown.failure.iter().map(|failure| failure::render(&shown, failure, phrases::format(report)));
    let text = String::from_iter(failure.chain(shown.notes.iter().map(|note| labelled("note:", note))));
    format!("{}\n{}", phrases::outcome_for_student(entry), anstream::adapter::strip_str(&text))
}

fn single(report: &Report, entry: &SubmissionResult) -> String {
    let format = phrases::format(report);
    let mut text = headline(report, entry, format);
    text += &subtasks(entry);
    if let Some(failure) = &entry.failure {
        text += &failure::render(entry, failure, format);
    }
    for note in &phrases::notes(report, entry) {
        text += &labelled("note:", note);
    }
    if let Some(failure) = &entry.failure {
        text += &failure::whereabouts(failure);
    }
    text
}

fn subtasks(entry: &SubmissionResult) -> String {
    use crate::report::table::{self, Align, Cell};
    let Some(total) = phrases::score(entry) else { return String::new() };
    let row = |subtask: &crate::record::Subtask| {
        let verdict = subtask
            .verdict
            .map_or("not run".into(), |verdict| Cell(verdict.to_string(), style::of_verdict(Some(verdict))));
        [subtask.name.as_str().into(), verdict, phrases::points(subtask.score, subtask.max_score).into()]
    };
    let rows = entry.subtasks.iter().map(row).chain([[
        Cell("Score".into(), style::HEADING),
        "".into(),
        total.into(),
    ]]);
    "\n".to_owned()
        + &table::render([("Subtask", Align::Left), ("Verdict", Align::Left), ("Points", Align::Right)], rows)
}

fn headline(report: &Report, entry: &SubmissionResult, format: &dyn InputFormat) -> String {
    let badge = paint(style::of_verdict(entry.verdict), badge(entry));
    let path = paint(style::HEADING, escape_line(&entry.path));
    let mut what = match entry.verdict {
        Some(Verdict::Ac) if report.command == Command::Stress => "no failure found".to_owned(),
        Some(Verdict::Je)
            if entry
                .failure
                .as_ref()
                .is_some_and(|it| it.validity == Some(Validity::Inferred) && it.role.is_none()) =>
        {
            "a disagreement for you to check".to_owned()
        }
        Some(Verdict::Je) => "judge error, no fault of the submission".to_owned(),
        Some(verdict) => verdict.meaning().to_owned(),
        None => "interrupted before a verdict".to_owned(),
    };
    if let Some(failure) = entry.failure.as_ref().filter(|failure| !failure.test.is_empty()) {
        what += &format!(", on test {}", escape_line(&failure.test));
    }
    let mut text = format!("{badge} {path}: {what}\n");
    if entry.tests > 0 {
        text += &format!("{}\n", paint(style::FAINT, statistics(report, entry, format)));
    }
    text
}

fn statistics(report: &Report, entry: &SubmissionResult, format: &dyn InputFormat) -> String {
    let mut tests = match entry.planned {
        Some(planned) if planned != entry.passed => {
            format!("passed {} of {}", grouped(entry.passed), count(planned, "test"))
        }
        _ => format!("passed {}", count(entry.passed, "test")),
    };
    if format.is_known() && entry.passed == entry.tests {
        tests += &format!(" ({})", count(entry.instances, format.noun()));
    }
    if let Some(distinct) = entry.distinct {
        tests += &format!(" ({} generated)", count(distinct, "distinct one"));
    }
    let seconds = report.elapsed_ms as f64 / 1000.0;
    format!("{tests} in {seconds:.1} s; at most {} and {} a run", time(entry), memory(entry))
}
