//! The report for a person at a terminal: one submission in full, or a class as a table.

mod class;
mod failure;
mod package;

use super::phrases::{self, memory, time};
use super::style::{self, paint};
use crate::problem::CheckRequest;
use crate::problem::builtin::Builtin;
use crate::record::diff::{Diff, Rejected};
use crate::record::{Command, Report, SubmissionResult, Verdict, lossy};
use crate::text::{Judgement, count, escape, escape_line, grouped};

pub use failure::block;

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

fn single(report: &Report, entry: &SubmissionResult) -> String {
    let builtin = phrases::builtin(report);
    let mut text = headline(report, entry, builtin);
    if let Some(failure) = &entry.failure {
        text += &failure::render(entry, failure, builtin);
    }
    for note in &entry.notes {
        text += &labelled("note:", note);
    }
    if let Some(failure) = &entry.failure {
        text += &failure::whereabouts(failure);
    }
    text
}

fn headline(report: &Report, entry: &SubmissionResult, builtin: Option<&dyn Builtin>) -> String {
    let badge = paint(style::of_verdict(entry.verdict), badge(entry));
    let path = paint(style::HEADING, escape_line(&entry.path));
    let mut what = match entry.verdict {
        Some(Verdict::Ac) if report.command == Command::Stress => "no failure found".to_owned(),
        Some(Verdict::Je) => "judge error, no fault of the submission".to_owned(),
        Some(verdict) => verdict.meaning().to_owned(),
        None => "interrupted before a verdict".to_owned(),
    };
    if let Some(failure) = entry.failure.as_ref().filter(|failure| !failure.test.is_empty()) {
        what += &format!(", on test {}", escape_line(&failure.test));
    }
    let mut text = format!("{badge} {path}: {what}\n");
    if entry.tests > 0 {
        text += &format!("{}\n", paint(style::FAINT, statistics(report, entry, builtin)));
    }
    text
}

fn statistics(report: &Report, entry: &SubmissionResult, builtin: Option<&dyn Builtin>) -> String {
    let mut tests = match entry.planned {
        Some(planned) if planned != entry.passed => {
            format!("passed {} of {}", grouped(entry.passed), count(planned, "test"))
        }
        _ => format!("passed {}", count(entry.passed, "test")),
    };
    if let Some(builtin) = builtin.filter(|_| entry.passed == entry.tests) {
        tests += &format!(" ({})", count(entry.instances, builtin.noun()));
    }
    if let Some(distinct) = entry.distinct {
        tests += &format!(" ({} generated)", count(distinct, "distinct one"));
    }
    let seconds = report.elapsed_ms as f64 / 1000.0;
    format!("{tests} in {seconds:.1} s; at most {} and {} a run", time(entry), memory(entry))
}

fn badge(entry: &SubmissionResult) -> String {
    entry.verdict.map_or_else(|| "--".to_owned(), |verdict| verdict.to_string())
}

fn labelled(label: &str, text: &str) -> String {
    format!("{} {}\n", paint(style::NOTE, label), escape(text))
}

fn heading(text: &str) -> String {
    format!("\n{}\n", paint(style::HEADING, escape_line(text)))
}

/// The start of a user's text, indented, with a remark on what was left out.
fn indented(text: phrases::Text, most_lines: usize) -> String {
    let head = phrases::head(text, most_lines, most_lines * 120);
    let mut lines: String =
        head.text.split_terminator('\n').map(|line| format!("  {}\n", escape(line))).collect();
    if text.kept.is_empty() {
        lines += &format!("  {}\n", paint(style::FAINT, "(empty)"));
    }
    if let Some(left_out) = head.left_out {
        lines += &format!("  {}\n", paint(style::FAINT, format_args!("... {left_out}")));
    }
    lines
}
