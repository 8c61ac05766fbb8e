//! What checking a package against itself found, below the table of its submissions.

use crate::record::{PackageCheck, Report};
use crate::report::phrases;
use crate::report::style::{self, paint};
use crate::text::{count, escape_line, grouped};

pub(super) fn render(report: &Report, check: &PackageCheck) -> String {
    let mut text = String::new();
    let seconds = |ms: u64| ms as f64 / 1000.0;
    if let (Some(slowest), Some(suggested)) = (check.slowest_accepted_ms, check.suggested_time_limit_ms) {
        text += &format!(
            "Suggested time limit: {} s, as the slowest accepted run took {} ms. The limit used was {} s.\n",
            seconds(suggested),
            grouped(slowest),
            seconds(check.time_limit_ms),
        );
    }
    for warning in &check.warnings {
        text += &format!("{} {}\n", paint(style::WARNING, "warning:"), escape_line(warning));
    }
    let astray = report.submissions.iter().filter(|entry| entry.as_expected == Some(false));
    let astray = astray
        .map(|entry| format!("{} does not get the verdict that its folder names", phrases::name(entry)));
    let faults: Vec<String> = check.complaints.iter().cloned().chain(astray).collect();
    for fault in &faults {
        text += &format!("{} {}\n", paint(style::BAD, "fault:"), escape_line(fault));
    }
    if faults.is_empty() && report.submissions.iter().all(|entry| entry.as_expected.is_some()) {
        let tests = if check.validated && check.unchecked.is_empty() {
            "all valid"
        } else if check.validated {
            "valid by the validators that were run"
        } else {
            "not validated, as there is no validator to run"
        };
        let (sound, number) = (paint(style::GOOD, "The package is sound:"), count(check.tests, "test"));
        let which = if report.skipped.is_empty() { "" } else { " that can be run here" };
        text += &format!(
            "{sound} {number}, {tests}; every submission{which} gets the verdict that its folder names.\n"
        );
    }
    if !check.unchecked.is_empty() {
        text += &format!("Not checked: {}.\n", escape_line(check.unchecked.join("; ")));
    }
    text
}
