//! What every format says of a result, so that all say the same. Users' text in them is not yet escaped.

use crate::builtin::format_of;
use crate::problem::{InputFormat, Validity};
use crate::record::diff::{Diff, Rejected};
use crate::record::{Coverage, Failure, Group, Report, ShrinkEnd, SubmissionResult, Verdict};
use crate::setter::audit::{Audit, Proof};
use crate::text::{count, grouped};

/// A test with up to so many instances is read as a whole.
pub const FEW_INSTANCES: u64 = 4;

pub fn format(report: &Report) -> &'static dyn InputFormat {
    format_of(&report.problem, report.builtin)
}

/// The submission's name, or its path in a report that has no names.
pub fn name(entry: &SubmissionResult) -> &str {
    if entry.name.is_empty() { &entry.path } else { &entry.name }
}

/// Why the submission has its verdict, or has none. Empty if it was accepted.
pub fn reason(entry: &SubmissionResult) -> &str {
    match (&entry.failure, entry.verdict) {
        (Some(failure), _) => &failure.message,
        (None, None) => "interrupted before a verdict",
        (None, Some(_)) => "",
    }
}

/// The same in fewer and plainer words, for a table.
pub fn brief_reason(entry: &SubmissionResult) -> &str {
    entry.failure.as_ref().and_then(|failure| failure.difference.as_deref()).unwrap_or(reason(entry))
}

/// The entry as its author may see it, with no place on this machine. The verdict is that of the failure shown.
pub fn for_student(entry: &SubmissionResult) -> SubmissionResult {
    let (verdict, failure) = entry.feedback.failure.clone().unzip();
    let is_for_student = |hint: &String| {
        failure.iter().flat_map(|failure| &failure.saved).all(|path| !hint.contains(path))
            && !hint.contains(" --")
            && !hint.contains("input.spec")
    };
    let failure = failure.clone().map(|own| Failure {
        saved: Vec::new(),
        reproduce: String::new(),
        seed: None,
        purpose: None,
        hints: own.hints.iter().filter(|hint| is_for_student(hint)).cloned().collect(),
        ..own
    });
    SubmissionResult {
        name: entry.name.clone(),
        verdict,
        failure,
        notes: entry.feedback.notes.clone(),
        ..SubmissionResult::default()
    }
}

/// What a student is told above any failing test.
pub fn outcome_for_student(entry: &SubmissionResult) -> &'static str {
    match entry.verdict {
        Some(Verdict::Ac) => "Your program passes every test.",
        Some(Verdict::Ce) => "Your program does not compile.",
        Some(Verdict::Je) | None => "Your program could not be judged, through no fault of its own.",
        _ if entry.feedback.failure.is_some() => "Your program fails the test below.",
        _ => "Your program fails a test that is hidden, and no other was found that shows the fault.",
    }
}

/// The output and the answer, if a diff of them would tell anything. The output of a program that was
/// stopped is merely cut short, and a checker may judge without an answer.
pub fn rejected(entry: &SubmissionResult) -> Option<Rejected<'_>> {
    let verdict = entry.verdict.filter(|verdict| matches!(verdict, Verdict::Wa | Verdict::Pe))?;
    let Failure { expected, actual, line, .. } = entry.failure.as_ref()?;
    (!expected.is_empty() && **expected != **actual).then_some(Rejected {
        expected,
        actual,
        line: *line,
        verdict,
    })
}

/// Where the output parts from the answer, however far in.
pub fn diff(entry: &SubmissionResult) -> Option<Diff> {
    entry.failure.as_ref()?.diff.clone().or_else(|| rejected(entry).map(Diff::new))
}

pub fn input(failure: &Failure) -> Text<'_> {
    Text { kept: &failure.input, cut: failure.cut.input }
}

/// The answer and the output under their titles, where there is no diff. Empty ones are left out.
pub fn outputs(failure: &Failure) -> Vec<(&'static str, Text<'_>)> {
    let expected = Text { kept: &failure.expected, cut: failure.cut.expected };
    let actual = Text { kept: &failure.actual, cut: failure.cut.actual };
    let mut texts = match expected.kept == actual.kept && expected.kept.len() < Failure::TEXT_BYTES {
        true => vec![("Output, the same as expected", actual)],
        false => vec![("Expected output", expected), ("Its output", actual)],
    };
    texts.retain(|(_, text)| !text.kept.is_empty());
    texts
}

/// The instance to draw, from 0. Without one to blame, shrinking has left the one that matters last.
pub fn drawn_instance(failure: &Failure, problem: &dyn InputFormat) -> Option<usize> {
    let last = || {
        let most = if failure.shrinking.is_some() { FEW_INSTANCES } else { 1 };
        Some(problem.measure(failure.input.as_bytes()).instances).filter(|&instances| instances <= most)
    };
    failure.instance.or_else(|| Some(last()? as usize))?.checked_sub(1)
}

/// For a package's own submission, whether it gets the verdict that it should.
pub fn expectation(entry: &SubmissionResult) -> Option<&'static str> {
    entry
        .as_expected
        .map(|met| if met { "as its folder says" } else { "not the verdict that its folder names" })
}

/// What a search found besides a verdict, and then the entry's own notes.
pub fn notes(report: &Report, entry: &SubmissionResult) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(slowest) = &entry.slowest {
        let (time, limit) = (grouped(slowest.cpu_ms), grouped(report.settings.time_limit_ms));
        let facts = [
            Some(format!("the slowest test ({}) took {time} ms of the {limit} allowed", slowest.size)),
            slowest.purpose.as_ref().map(|purpose| format!("it was after: {purpose}")),
            slowest.growth.as_ref().map(|growth| format!("on such tests the time grows {growth}")),
            slowest.hottest_line.as_ref().map(|line| format!("the hottest line is {line}")),
            Some(format!("it is saved as {}", slowest.saved)),
        ];
        notes.extend(facts.into_iter().flatten());
    }
    let undefined = entry.undefined_behaviour.iter();
    notes.extend(undefined.map(|it| {
        format!("undefined behaviour that changed no output, at {}; the test is {}", it.finding, it.saved)
    }));
    if let Some(Coverage { tests, corpus, file, lines, unreached }) = &entry.coverage {
        let reach = match &unreached[..] {
            _ if *lines == 0 => "its constants and outputs were the guide, as it cannot be traced".into(),
            [] => format!("every line of {file} was reached"),
            _ => format!(
                "of {} of code, none reached {file}:{}",
                count(*lines, "line"),
                line_ranges(unreached)
            ),
        };
        notes.push(format!(
            "guided search ran {}, and kept {}; {reach}",
            count(*tests, "test"),
            grouped(*corpus)
        ));
    }
    notes.extend(entry.notes.iter().cloned());
    notes
}

/// Such as "30/100", or "30" where there is no maximum.
pub fn points(score: f64, most: Option<f64>) -> String {
    let short = |points: f64| (points * 100.0).round() / 100.0;
    most.map_or(short(score).to_string(), |most| format!("{}/{}", short(score), short(most)))
}

pub fn score(entry: &SubmissionResult) -> Option<String> {
    entry.score.map(|score| points(score, entry.max_score))
}

/// A line for each message, after who sent it.
pub fn transcript(failure: &Failure) -> String {
    let line = |message: &crate::record::Message| match message.from {
        crate::exec::Speaker::Judge => format!("({})\n", message.text),
        from => format!("{from}: {}\n", message.text),
    };
    failure.transcript.iter().map(line).collect()
}

/// Sorted numbers as "3, 7-9".
pub fn line_ranges(lines: &[u32]) -> String {
    let range = |run: &[u32]| {
        if run.len() == 1 { run[0].to_string() } else { format!("{}-{}", run[0], run[run.len() - 1]) }
    };
    Vec::from_iter(lines.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(range)).join(", ")
}

/// The lists of an audit that have no test to show, each under its title.
pub fn audit_lists(audit: &Audit) -> Vec<(&'static str, Vec<String>)> {
    let mut lists = vec![
        ("Bounds that no test reaches", audit.unreached_bounds.clone()),
        ("Shapes that no test has", audit.absent_shapes.clone()),
        (
            "Lines that no test runs",
            Vec::from_iter(
                audit.unreached_lines.iter().map(|it| format!("{}:{}", it.program, line_ranges(&it.lines))),
            ),
        ),
        (
            "Tests with the same input",
            Vec::from_iter(audit.repeated_tests.iter().map(|names| names.join(", "))),
        ),
        (
            "Perhaps equivalent: they pass, and no test was found that they fail",
            Vec::from_iter(
                audit.perhaps_equivalent.iter().map(|it| format!("{}:{}: {}", it.program, it.line, it.after)),
            ),
        ),
        ("Notes", audit.notes.clone()),
    ];
    lists.retain(|list| !list.1.is_empty());
    lists
}

/// Each proof of an audit, with its title and any changed line.
pub fn audit_proofs(audit: &Audit) -> Vec<(String, String, &Proof)> {
    let disagreements = audit.disagreements.iter().map(|it| {
        (format!("{} is meant to be right, and fails a legal test", it.program), String::new(), &it.proof)
    });
    let gaps = audit.gaps.iter().map(|gap| {
        (
            format!("{}:{}: {}", gap.mutant.program, gap.mutant.line, gap.mutant.slip),
            format!("- {}\n+ {}\n", gap.mutant.before, gap.mutant.after),
            &gap.proof,
        )
    });
    disagreements.chain(gaps).collect()
}

pub fn audit_summary(audit: &Audit) -> String {
    let number = |n: usize, noun: &str| count(n as u64, noun);
    let untried = if audit.untried > 0 {
        format!(" There was no time for {}.", number(audit.untried, "more mutant"))
    } else {
        String::new()
    };
    format!(
        "{} Of {} on {}, {} killed, {} proved wrong and yet passed, and {} perhaps equivalent, after {}.{untried}",
        if audit.proves_weakness() { "The tests are weak." } else { "No weakness was proved." },
        number(audit.mutants, "mutant"),
        number(audit.tests, "test"),
        audit.killed,
        audit.gaps.len(),
        audit.perhaps_equivalent.len(),
        number(audit.searched, "new test")
    )
}

/// The faults of a package that was checked.
pub fn complaints(report: &Report) -> &[String] {
    report.package.as_ref().map_or(&[], |check| &check.complaints)
}

pub fn time(entry: &SubmissionResult) -> String {
    format!("{} ms", grouped(entry.max_cpu_ms))
}

pub fn memory(entry: &SubmissionResult) -> String {
    format!("{:.1} MiB", entry.max_memory_kib as f64 / 1024.0)
}

/// What to call `Failure::stderr`.
pub fn stderr_title(entry: &SubmissionResult, failure: &Failure) -> String {
    match (failure.role, entry.verdict) {
        (Some(role), _) => format!("Messages from the {role}"),
        (None, Some(Verdict::Ce)) => "Messages from the compiler".to_owned(),
        (None, _) => "Standard error".to_owned(),
    }
}

/// Such as "7 submissions fail on these 11 moves".
pub fn shared_fault(group: &Group) -> String {
    let who = count(group.submissions.len() as u64, "submission");
    match group.size.split_once(' ') {
        Some((number, rest)) if number != "1" && !rest.contains(',') => {
            format!("{who} fail on these {}", group.size)
        }
        Some(_) => format!("{who} fail on this test ({})", group.size),
        None => format!("{who} fail on this test"),
    }
}

/// Why the test can be trusted to be legal.
pub fn validity(validity: Validity) -> &'static str {
    match validity {
        Validity::Checked => "checked by the validator",
        Validity::Generated => "as the generator made it",
        Validity::Supplied => "as it was supplied",
        Validity::Inferred => "only inferred to be legal",
    }
}

/// Such as "shrunk from 63 moves (120 candidates tried)".
pub fn shrinking(failure: &Failure) -> Option<String> {
    let shrinking = failure.shrinking.as_ref()?;
    let end = match shrinking.end {
        ShrinkEnd::Finished => "",
        ShrinkEnd::Budget => ", until its budget was spent",
        ShrinkEnd::Backstop => ", until its time ran out",
        ShrinkEnd::Interrupted => ", until it was interrupted",
    };
    let result = if shrinking.from == failure.size {
        "no smaller test found".to_owned()
    } else {
        format!("shrunk from {}", shrinking.from)
    };
    Some(format!("{result} ({} tried{end})", count(shrinking.candidates, "candidate")))
}

/// A user's text, of which a report may hold only the start.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub kept: &'a str,
    /// The bytes that follow.
    pub cut: u64,
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Text<'a> {
    fn from(whole: &'a T) -> Self {
        Self { kept: whole.as_ref(), cut: 0 }
    }
}

/// The start of a long text, with a remark on what was left out.
pub struct Head<'a> {
    pub text: &'a str,
    pub left_out: Option<String>,
}

/// The start of `text`, within both bounds.
pub fn head<'a>(text: impl Into<Text<'a>>, most_lines: usize, most_bytes: usize) -> Head<'a> {
    let Text { kept: text, cut } = text.into();
    let lines: usize = text.split_inclusive('\n').take(most_lines).map(str::len).sum();
    let (kept, rest) = text.split_at(text.floor_char_boundary(lines.min(most_bytes)));
    let left_out = (!rest.is_empty()).then(|| {
        format!(
            "{} of {} not shown",
            grouped(rest.len() as u64 + cut),
            count(text.len() as u64 + cut, "byte")
        )
    });
    Head { text: kept, left_out }
}
