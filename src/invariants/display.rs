//! Whatever programs print and whatever a stored report holds, what is shown is bounded and is only text.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::assert_printable;
use crate::builtin::ALL;
use crate::problem::Picture;
use crate::record::diff::{Diff, Kind, Rejected, Row, Side};
use crate::record::{Report, Verdict, lossy};
use crate::report::{csv, diff, html, junit, picture, terminal};
use crate::text::{self, Judgement, Mode};

/// The two texts on either side of the first `|`, or else the data twice, the second time less a byte.
fn halves(data: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'|', data) {
        Some(bar) => (&data[..bar], &data[bar + 1..]),
        None => (data, &data[data.len().min(1)..]),
    }
}

/// `styled` without its styles, which must be the only escape codes in it.
fn unstyled(styled: &str) -> String {
    for code in styled.split('\x1b').skip(1) {
        let rest = code.strip_prefix('[').map(|code| code.trim_start_matches(|c: char| c.is_ascii_digit()));
        assert!(rest.is_some_and(|rest| rest.starts_with('m')), "{styled:?}");
    }
    assert_printable(&styled.replace('\x1b', ""));
    strip_str(styled).to_string()
}

/// An answer and an output: the diff is small, and it points at something whenever they are judged to differ.
pub fn diffs(data: &[u8]) {
    let (answer, output) = halves(data);
    let (expected, actual) = (&lossy(answer), &lossy(output));
    for mode in [Mode::Lines, Mode::Tokens, Mode::Exact] {
        let judgement = text::compare(expected.as_bytes(), actual.as_bytes(), &mode.into());
        let (Judgement::Wrong(mismatch) | Judgement::Misspaced(mismatch)) = &judgement else { continue };
        for line in [mismatch.line, None] {
            let rows = bounded(Rejected { expected, actual, line, verdict: Verdict::of(&judgement) });
            assert!(rows.iter().any(|row| matches!(row, Row::Line { side, .. } if *side != Side::Context)));
            for row in rows {
                let Row::Line { side, number, spans } = row else { continue };
                // A row that needed no escape and no cut is the very line that its number names.
                let shown: String = spans.iter().map(|span| span.text.as_str()).collect();
                if !shown.contains(['\\', '·']) && spans.iter().all(|span| span.kind != Kind::Aside) {
                    let source = if side == Side::Expected { expected } else { actual };
                    assert!(source.split('\n').nth(number - 1).unwrap().starts_with(&shown));
                }
                assert!(side != Side::Actual || Some(number) >= line, "a right line is shown as a fault");
            }
        }
    }
    // A stored report may name any line.
    for line in [0, 2, data.len() % 7, usize::MAX] {
        for verdict in [Verdict::Wa, Verdict::Pe] {
            bounded(Rejected { expected, actual, line: Some(line), verdict });
        }
    }
}

fn bounded(rejected: Rejected) -> Vec<Row> {
    let plain = diff::render_plain(&Diff::new(rejected));
    assert_eq!(unstyled(&diff::render(&Diff::new(rejected))), plain);
    assert!(plain.lines().count() <= 32 && plain.len() <= 8 * 1024, "{plain}");
    assert!(plain.lines().all(|row| row.width() <= 90), "{plain}");
    Diff::new(rejected).rows
}

/// A test and an output: each instance gets a picture that fits, and a scene that can be stepped through.
pub fn pictures(data: &[u8]) {
    let (input, output) = halves(data);
    for problem in ALL {
        let pictures = problem.pictures(input, Some(output));
        assert_eq!(pictures.len() as u64, problem.tidy(input).map_or(0, |tidied| tidied.instances));
        for (instance, drawn) in pictures.iter().enumerate().take(3) {
            let text = unstyled(&picture::render(drawn));
            assert!(
                text.lines().all(|line| line.width() <= Picture::WIDTH) && text.lines().count() <= 150,
                "{text}"
            );

            let scene = problem.scene(input, Some(output), instance).unwrap();
            assert_eq!(scene.caption, drawn.caption);
            assert!(scene.steps.contains(&scene.deciding));
            for track in &scene.tracks {
                assert!(!track.covered(scene.deciding - scene.steps.start()).is_empty());
                let ground = &scene.ground;
                assert!(
                    track
                        .cells
                        .iter()
                        .all(|(row, column)| ground.rows.contains(row) && ground.columns.contains(column))
                );
            }
        }
    }
}

/// A stored report, or else any text put wherever a report holds users' text: it survives being stored
/// again, and every format has each of its rows and nothing but text in them.
pub fn reports(data: &[u8]) {
    let report =
        Report::from_json(data).unwrap_or_else(|_| report_full_of(&lossy(&data[..data.len().min(400)])));
    assert_eq!(Report::from_json(&serde_json::to_vec(&report).unwrap()).unwrap(), report);
    let named = |name: &str| (name.to_owned(), report.clone());
    assert!(Report::merge(vec![named("a"), named("b")]).is_err(), "one shard was taken twice");
    assert_rendered(&report);
    if let Ok(merged) = Report::merge(vec![named("a")]) {
        assert_eq!(merged.skipped, report.skipped);
        assert_rendered(&merged);
    }
}

fn assert_rendered(report: &Report) {
    unstyled(&terminal::render(report));
    let rows = report.submissions.len() + report.skipped.len();

    let table = String::from_utf8(csv::render(report).unwrap()).unwrap();
    assert_printable(&table.strip_prefix('\u{feff}').unwrap().replace("\r\n", "\n"));
    let records: Vec<_> =
        ::csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((records.len(), table.lines().count()), (rows, rows + 1));
    assert!(records.iter().flatten().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])));

    let xml = String::from_utf8(junit::render(report).unwrap()).unwrap();
    assert_printable(&xml);
    let complaints = report.package.as_ref().map_or(0, |check| check.complaints.len());
    assert_eq!(xml.matches("<testcase ").count(), rows + complaints);

    let page = html::render(report);
    assert_printable(&page);
    assert_eq!([page.matches("<script").count(), page.matches("<img").count()], [1, 0]);
    assert_eq!(
        page.matches("<details").count(),
        report.submissions.iter().flat_map(|entry| &entry.failure).count()
    );
}

fn report_full_of(text: &str) -> Report {
    let failure = serde_json::json!({
        "test": text, "message": text, "input": text, "expected": "1\n", "actual": text, "size": text,
        "validity": "supplied", "stderr": text, "hints": [text], "saved": [text], "reproduce": text,
        "shrinking": { "from": text, "candidates": 1, "end": "budget" },
    });
    let entry = serde_json::json!({
        "path": text, "name": text, "language": text, "verdict": "WA", "failure": failure, "notes": [text],
        "failed_tests": [{ "test": text, "verdict": "RE", "message": text }],
    });
    // The terminal shows one submission in full, and several as a table.
    let is_class = text.len().is_multiple_of(2);
    let report = serde_json::json!({
        "format": 1, "problem": text, "seed": 1,
        "settings": { "time_limit_ms": 1, "sandbox": text, "missing_protections": [text] },
        "submissions": vec![entry; 1 + usize::from(is_class)],
        "skipped": vec![serde_json::json!({ "path": text, "reason": text }); usize::from(is_class)],
        "groups": [{ "verdict": "WA", "input": text, "size": text, "submissions": [text] }],
    });
    serde_json::from_value(report).unwrap()
}
