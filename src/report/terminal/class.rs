//! Many submissions: a table, what was skipped, the shared faults, and the totals.

use std::collections::{BTreeMap, HashMap};

use unicode_width::UnicodeWidthStr;

use super::blocks::{badge, block, heading, labelled};
use crate::record::{Group, Report, SubmissionResult, Verdict};
use crate::report::phrases::{self, memory, time};
use crate::report::style::{self, paint, wrap};
use crate::report::table::{self, Align, Cell};
use crate::text::{count, escape_line, grouped};

const GROUP_LINES: usize = 12;

pub(super) fn render(report: &Report) -> String {
    let columns = [
        ("Name", Align::Left),
        ("Language", Align::Left),
        ("Verdict", Align::Left),
        (
            if report.submissions.iter().any(|entry| entry.score.is_some()) { "Score" } else { "" },
            Align::Right,
        ),
        ("Passed", Align::Right),
        ("Time", Align::Right),
        ("Memory", Align::Right),
        ("Reason", Align::Left),
    ];
    let mut text = table::render(columns, report.submissions.iter().map(row));
    if !report.skipped.is_empty() {
        text += &heading("Skipped");
        for skipped in &report.skipped {
            text += &format!("  {}: {}\n", escape_line(&skipped.path), escape_line(&skipped.reason));
        }
    }
    text += &failed_tests(report);
    let names = report.submissions.iter().map(|entry| (&entry.path, phrases::name(entry))).collect();
    for group in &report.groups {
        text += &shared_fault(&names, group);
    }
    text + "\n" + &notes(report) + &totals(report)
}

fn row(entry: &SubmissionResult) -> [Cell; 8] {
    let if_run = |text: String| Cell::from(if entry.tests > 0 { text } else { "-".into() });
    let mut reason = phrases::brief_reason(entry).to_owned();
    if let Some(failure) = entry.failure.as_ref().filter(|failure| !failure.size.is_empty()) {
        reason += &format!(" ({})", failure.size);
    }
    [
        phrases::name(entry).into(),
        entry.language.as_str().into(),
        Cell(
            badge(entry),
            if entry.as_expected == Some(true) { style::GOOD } else { style::of_verdict(entry.verdict) },
        ),
        phrases::score(entry).unwrap_or("-".into()).into(),
        if_run(format!("{}/{}", entry.passed, entry.planned.unwrap_or(entry.tests))),
        if_run(time(entry)),
        if_run(memory(entry)),
        reason.into(),
    ]
}

fn failed_tests(report: &Report) -> String {
    let line = |entry: &SubmissionResult| {
        let tests: Vec<String> =
            entry.failed_tests.iter().map(|failed| format!("{} ({})", failed.test, failed.verdict)).collect();
        format!("  {}\n", escape_line(format!("{}: {}", phrases::name(entry), tests.join(", "))))
    };
    let lines: String =
        report.submissions.iter().filter(|entry| !entry.failed_tests.is_empty()).map(line).collect();
    if lines.is_empty() { lines } else { heading("Failed tests") + &lines }
}

fn shared_fault(names: &HashMap<&String, &str>, group: &Group) -> String {
    let names: Vec<&str> =
        group.submissions.iter().map(|path| names.get(path).copied().unwrap_or(path)).collect();
    let title = format!("{} ({})", phrases::shared_fault(group), group.verdict);
    let names = names
        .iter()
        .enumerate()
        .map(|(index, name)| escape_line(name) + if index + 1 < names.len() { "," } else { "" });
    let names = wrap(names.map(|name| (paint(style::FAINT, &name), name.width())), " ");
    block(&title, &group.input, GROUP_LINES) + &names.join("\n") + "\n"
}

/// Each note and hint once, with those whom it concerns.
fn notes(report: &Report) -> String {
    let mut concerned: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for entry in &report.submissions {
        for note in entry.notes.iter().chain(entry.failure.iter().flat_map(|failure| &failure.hints)) {
            concerned.entry(note).or_default().push(phrases::name(entry));
        }
    }
    let line = |(note, names): (&&str, &Vec<&str>)| {
        let mut who = names[..names.len().min(3)].join(", ");
        if names.len() > 3 {
            who += &format!(" and {} more", names.len() - 3);
        }
        labelled("note:", &escape_line(format!("{who}: {note}")))
    };
    concerned.iter().map(line).collect()
}

fn totals(report: &Report) -> String {
    let mut by_verdict: BTreeMap<_, u64> = BTreeMap::new();
    for entry in &report.submissions {
        *by_verdict.entry((entry.verdict.is_none(), entry.verdict)).or_default() += 1;
    }
    let total = |(&(_, verdict), &number): (&(bool, Option<Verdict>), &u64)| match verdict {
        Some(verdict) => format!("{} {verdict}", grouped(number)),
        None => format!("{} unfinished (--resume goes on from here)", grouped(number)),
    };
    let mut parts: Vec<String> = by_verdict.iter().map(total).collect();
    if !report.skipped.is_empty() {
        parts.push(format!("{} skipped", grouped(report.skipped.len() as u64)));
    }
    let mut text =
        format!("{}: {}\n", count(report.submissions.len() as u64, "submission"), parts.join(", "));
    let mut saved = report.submissions.iter().filter_map(|entry| entry.failure.as_ref()?.saved.first());
    if let Some(folder) = saved.next().and_then(|file| std::path::Path::new(file).parent()) {
        let folder = escape_line(&*folder.to_string_lossy());
        text += &format!("Counterexamples are saved in {folder}; --html FILE shows each with its diff.\n");
    }
    text
}
