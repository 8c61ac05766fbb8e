//! One failure in full: the reason, the test, the diff, the picture and where to go from there.

use super::blocks::{block, heading, indented, labelled};
use crate::problem::InputFormat;
use crate::record::diff::Diff;
use crate::record::{FailedTest, Failure, SubmissionResult, Verdict};
use crate::report::phrases::{self, FEW_INSTANCES};
use crate::report::style::{self, paint};
use crate::report::{diff, picture};
use crate::text::{count, escape_line, grouped};

const INPUT_LINES: usize = 40;
const OUTPUT_LINES: usize = 10;
const DIALOGUE_LINES: usize = 210;
const STDERR_LINES: usize = 25;
const FAILED_TESTS: usize = 200;

pub(super) fn render(entry: &SubmissionResult, failure: &Failure, format: &dyn InputFormat) -> String {
    let mut text = format!("\n{}\n", paint(style::of_verdict(entry.verdict), escape_line(&failure.message)));
    if let Some(seed) = failure.seed {
        text += &format!("The generator's seed was {seed}.\n");
    }
    if let Some(purpose) = &failure.purpose {
        text += &format!("The test was after: {}.\n", escape_line(purpose));
    }
    if failure.validity.is_some() {
        text += &input(failure, format);
        for (title, lines) in failure.figures.iter().filter_map(crate::report::drawing::text) {
            text += &(heading(title) + &String::from_iter(lines.iter().map(|line| format!("  {line}\n"))));
        }
        if !failure.transcript.is_empty() {
            text += &block("Dialogue", &phrases::transcript(failure), DIALOGUE_LINES);
        }
        text += &outputs(entry, failure);
        // A picture would only distract from a fault in spacing.
        text.extend(drawing(entry, failure, format).filter(|_| entry.verdict != Some(Verdict::Pe)));
    }
    if !failure.stderr.is_empty() {
        text += &block(&phrases::stderr_title(entry, failure), &failure.stderr, STDERR_LINES);
    }
    text += &failed_tests(entry);
    if !failure.hints.is_empty() || !entry.notes.is_empty() || !failure.saved.is_empty() {
        text.push('\n');
    }
    text + &failure.hints.iter().map(|hint| labelled("hint:", hint)).collect::<String>()
}

pub(super) fn whereabouts(failure: &Failure) -> String {
    if failure.saved.is_empty() {
        return String::new();
    }
    let label = |text| paint(style::HEADING, text);
    let saved: Vec<String> = failure.saved.iter().map(escape_line).collect();
    let reproduce = escape_line(&failure.reproduce);
    format!("{}     {}\n{} {reproduce}\n", label("Saved:"), saved.join("\n           "), label("Reproduce:"))
}

/// The titled diff of a rejected output.
pub(super) fn mismatch(diff: &Diff) -> String {
    let diff = diff::render(diff);
    heading("Output") + &diff.lines().map(|line| format!("  {line}\n")).collect::<String>()
}

fn input(failure: &Failure, format: &dyn InputFormat) -> String {
    let facts = [Some(failure.size.as_str()), failure.validity.map(phrases::validity)];
    let facts: Vec<_> = facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect();
    let remark = |text| paint(style::FAINT, escape_line(text));
    let culprit = culprit(failure, format);
    let (title, shown) = match &culprit {
        Some((title, instance)) => (title.as_str(), instance.into()),
        None => ("Input", phrases::input(failure)),
    };
    let mut text =
        format!("\n{} {}\n", paint(style::HEADING, title), remark(format!("({})", facts.join("; "))));
    text += &indented(shown, INPUT_LINES);
    text.extend(phrases::shrinking(failure).map(|shrinking| remark(shrinking) + "\n"));
    text
}

/// Of a packed test, only the instance that failed.
fn culprit(failure: &Failure, format: &dyn InputFormat) -> Option<(String, String)> {
    let (input, number) = (failure.input.as_bytes(), failure.instance?);
    let instances = format.measure(input).instances;
    let excerpt = format.excerpt(input, number.checked_sub(1)?).filter(|_| instances > FEW_INSTANCES)?;
    let title = format!("Input, {} {} of {}", format.noun(), grouped(number as u64), grouped(instances));
    Some((title, String::from_utf8_lossy(&excerpt).into_owned()))
}

fn outputs(entry: &SubmissionResult, failure: &Failure) -> String {
    if let Some(diff) = phrases::diff(entry) {
        return mismatch(&diff);
    }
    phrases::outputs(failure).into_iter().map(|(title, text)| block(title, text, OUTPUT_LINES)).collect()
}

fn drawing(entry: &SubmissionResult, failure: &Failure, format: &dyn InputFormat) -> Option<String> {
    let output = phrases::rejected(entry).map(|rejected| rejected.actual.as_bytes());
    let instance = phrases::drawn_instance(failure, format)?;
    let pictures = format.pictures(failure.input.as_bytes(), output);
    let picture = pictures.get(instance)?;
    Some(format!("\n{}", picture::render(picture)))
}

fn failed_tests(entry: &SubmissionResult) -> String {
    if entry.failed_tests.is_empty() {
        return String::new();
    }
    let line = |failed: &FailedTest| {
        format!("{:3} {}: {}\n", failed.verdict, escape_line(&failed.test), escape_line(&failed.message))
    };
    let title = format!("It fails {}", count(entry.failed_tests.len() as u64, "test"));
    block(&title, &entry.failed_tests.iter().map(line).collect::<String>(), FAILED_TESTS)
}
