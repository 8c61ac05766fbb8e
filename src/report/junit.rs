//! The report as JUnit XML, for CI systems: one test case a submission.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{diff, phrases};
use crate::error::Result;
use crate::record::{Failure, Report, Skipped, SubmissionResult, Verdict};
use crate::text::{count, escape, escape_line};

/// CI systems show these texts whole on one page, and some refuse a large file.
const MOST_LINES: usize = 100;
const MOST_BYTES: usize = 8 * 1024;

pub fn render(report: &Report) -> Result<Vec<u8>> {
    let elapsed = Duration::from_millis(report.elapsed_ms);
    let mut suite = TestSuite::new(escape_line(&report.problem));
    suite.set_time(elapsed);
    suite.add_property(("seed", report.seed.to_string().as_str()));
    if report.interrupted {
        suite.add_property(("interrupted", "true"));
    }
    let cases = report
        .submissions
        .iter()
        .map(|entry| judged(report, entry))
        .chain(report.skipped.iter().chain(&report.left_out).map(skipped));
    for mut case in cases.chain((1..).zip(phrases::complaints(report)).map(complaint)) {
        case.set_classname(escape_line(&report.problem));
        suite.add_test_case(case);
    }

    let mut document = quick_junit::Report::new("countercase");
    document.set_time(elapsed).add_test_suite(suite);
    // Jenkins's schema allows the count of skipped cases on a suite, and not on the whole.
    let (text, count) = (document.to_string()?, format!(" skipped=\"{}\"", document.skipped));
    Ok(text.replacen(&count, "", 1).into_bytes())
}

fn judged(report: &Report, entry: &SubmissionResult) -> TestCase {
    // Paths are unique where names may not be, and CI systems merge cases of one name.
    let mut case = TestCase::new(escape_line(&entry.path), status(entry));
    case.set_time(Duration::from_millis(entry.max_cpu_ms));
    let totals = format!("passed {} of {}", entry.passed, count(entry.tests, "test"));
    case.set_system_out(block(&[vec![totals], phrases::notes(report, entry)].concat().join("\n")));
    if let Some(failure) = entry.failure.as_ref().filter(|failure| !failure.stderr.is_empty()) {
        case.set_system_err(block(&shortened(&failure.stderr)));
    }
    case
}

fn status(entry: &SubmissionResult) -> TestCaseStatus {
    let Some(verdict) = entry.verdict else {
        return with_message(TestCaseStatus::skipped(), phrases::reason(entry));
    };
    let kind = match verdict {
        // An error is the harness's fault, and a failure the tested program's.
        Verdict::Je => NonSuccessKind::Error,
        _ if entry.as_expected.unwrap_or(verdict == Verdict::Ac) => return TestCaseStatus::success(),
        _ => NonSuccessKind::Failure,
    };
    let reason =
        phrases::expectation(entry).filter(|_| verdict != Verdict::Je).unwrap_or(phrases::reason(entry));
    let mut status = with_message(TestCaseStatus::non_success(kind), &format!("{verdict}: {reason}"));
    status.set_type(verdict.to_string());
    if let Some(failure) = &entry.failure {
        status.set_description(block(&evidence(entry, failure)));
    }
    status
}

fn with_message(mut status: TestCaseStatus, message: &str) -> TestCaseStatus {
    status.set_message(escape_line(message));
    status
}

fn complaint((number, fault): (u64, &String)) -> TestCase {
    let status = with_message(TestCaseStatus::non_success(NonSuccessKind::Failure), fault);
    TestCase::new(format!("fault {number} of the package"), status)
}

fn skipped(skipped: &Skipped) -> TestCase {
    TestCase::new(escape_line(&skipped.path), with_message(TestCaseStatus::skipped(), &skipped.reason))
}

/// The body of a failure. Some CI systems show only this, so it repeats the message.
fn evidence(entry: &SubmissionResult, failure: &Failure) -> String {
    let mut parts = vec![format!("{}\n", failure.message)];
    if failure.validity.is_some() {
        parts.push(format!("input, from test {}:\n{}", failure.test, shortened(phrases::input(failure))));
    }
    parts.extend(phrases::diff(entry).as_ref().map(diff::render_plain));
    if !entry.failed_tests.is_empty() {
        let rows =
            entry.failed_tests.iter().map(|row| format!("{} {}: {}\n", row.verdict, row.test, row.message));
        parts.push(format!("failed tests:\n{}", shortened(&rows.collect::<String>())));
    }
    parts.extend(failure.hints.iter().map(|hint| format!("hint: {hint}\n")));
    if !failure.saved.is_empty() {
        parts.push(format!("saved: {}\n", failure.saved.join(", ")));
    }
    if !failure.reproduce.is_empty() {
        parts.push(format!("reproduce: {}\n", failure.reproduce));
    }
    parts.join("\n")
}

fn shortened<'a>(text: impl Into<phrases::Text<'a>>) -> String {
    let head = phrases::head(text, MOST_LINES, MOST_BYTES);
    let remark = head.left_out.map(|left_out| format!("({left_out})\n")).unwrap_or_default();
    format!("{}\n{remark}", head.text.strip_suffix('\n').unwrap_or(head.text))
}

/// Escaping removes all that XML forbids. Tabs go too, which `quick_junit` would drop without a trace.
fn block(text: &str) -> String {
    escape(text).replace('\t', "\\t")
}
