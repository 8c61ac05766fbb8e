//! The report as a table for a spreadsheet.

use std::collections::HashMap;

use super::phrases;
use crate::error::Result;
use crate::record::{Report, Skipped, SubmissionResult};
use crate::text::escape_line;
use csv::{Terminator, WriterBuilder};

const COLUMNS: [&str; 17] = [
    "name",
    "path",
    "language",
    "verdict",
    "tests_passed",
    "tests_run",
    "tests_planned",
    "max_cpu_ms",
    "max_memory_kib",
    "reason",
    "failed_tests",
    "counterexample",
    "shared_fault",
    "notes",
    "score",
    "max_score",
    "subtasks",
];

/// Without it, Excel reads the file in the system's code page.
pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Excel holds 32,767 characters in a cell, and spills the rest into the next row.
const MOST_CELL_BYTES: usize = 30_000;
/// What a spreadsheet takes for the start of a formula, in East Asian locales too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

type Row = [String; COLUMNS.len()];

/// One row a submission, then one for each entry that was skipped and each file of the tests that was left out.
pub fn render(report: &Report) -> Result<Vec<u8>> {
    let mut table = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(COLUMNS)?;
    let groups = HashMap::<&String, usize>::from_iter(
        report
            .groups
            .iter()
            .zip(1..)
            .flat_map(|(group, number)| group.submissions.iter().map(move |path| (path, number))),
    );
    let judged = report.submissions.iter().map(|entry| judged_row(entry, groups.get(&entry.path)));
    let skipped = report.skipped.iter().map(|skipped| skipped_row("skipped", skipped));
    let left_out = report.left_out.iter().map(|file| skipped_row("test left out", file));
    for row in judged.chain(skipped).chain(left_out) {
        table.write_record(row.map(|text| cell(&text)))?;
    }
    Ok(table.into_inner().map_err(|error| error.into_error())?)
}

fn judged_row(entry: &SubmissionResult, group: Option<&usize>) -> Row {
    let failure = entry.failure.as_ref();
    let failed_tests = match entry.failed_tests.as_slice() {
        [] => failure.map(|failure| failure.test.clone()).unwrap_or_default(),
        all => all.iter().map(|failed| failed.test.as_str()).collect::<Vec<_>>().join(" "),
    };

    [
        phrases::name(entry).to_owned(),
        entry.path.clone(),
        entry.language.clone(),
        entry.verdict.map_or("unfinished".to_owned(), |verdict| verdict.to_string()),
        // Two columns, because a spreadsheet reads "3/14" as a date.
        entry.passed.to_string(),
        entry.tests.to_string(),
        entry.planned.map(|planned| planned.to_string()).unwrap_or_default(),
        entry.max_cpu_ms.to_string(),
        entry.max_memory_kib.to_string(),
        phrases::reason(entry).to_owned(),
        failed_tests,
        failure.map(|failure| failure.size.clone()).unwrap_or_default(),
        group.map(usize::to_string).unwrap_or_default(),
        phrases::expectation(entry)
            .into_iter()
            .chain(entry.notes.iter().map(String::as_str))
            .collect::<Vec<_>>()
            .join(" | "),
        entry.score.map(|score| score.to_string()).unwrap_or_default(),
        entry.max_score.map(|score| score.to_string()).unwrap_or_default(),
        Vec::from_iter(entry.subtasks.iter().map(|subtask| format!("{}: {}", subtask.name, subtask.score)))
            .join(" | "),
    ]
}

fn skipped_row(fate: &str, skipped: &Skipped) -> Row {
    COLUMNS.map(|column| match column {
        "name" | "path" => skipped.path.clone(),
        "verdict" => fate.to_owned(),
        "reason" => skipped.reason.clone(),
        _ => String::new(),
    })
}

/// `text` on one line, and never a formula. Many locales split a row at semicolons, quoted or not,
/// so what follows one is guarded like the start of a cell.
pub(super) fn cell(text: &str) -> String {
    let text = escape_line(text);
    let kept = &text[..text.floor_char_boundary(MOST_CELL_BYTES)];
    let guarded = kept.split(';').map(|part| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        if start.starts_with(FORMULA_STARTS) { format!("'{part}") } else { part.to_owned() }
    });
    guarded.collect::<Vec<_>>().join(";") + if kept.len() < text.len() { "…" } else { "" }
}
