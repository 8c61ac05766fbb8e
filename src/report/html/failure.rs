//! The evidence against one submission.

use maud::{Markup, html};

use super::Page;
use super::badges::badge;
use super::listing::{block, copyable, excerpt};
use crate::record::diff::{Diff, Kind, Row};
use crate::record::{FailedTest, Failure, SubmissionResult};
use crate::report::phrases;
use crate::text::{count, escape, escape_line};

/// With `--all`, a program that is wrong throughout fails every test. The JSON report lists them all.
const MOST_FAILED_TESTS: usize = 30;

impl<'a> Page<'a> {
    pub(super) fn evidence(&mut self, entry: &SubmissionResult, failure: &'a Failure) -> Markup {
        let difference = phrases::diff(entry);
        html! {
            ul .facts { @for fact in facts(entry, failure) { li { (escape_line(fact)) } } }
            @for hint in &failure.hints { p .hint { (escape(hint)) } }
            @if failure.truncated {
                p .warning { "The test or the output is too long for the report to hold. The saved files have it all." }
            }
            @if let Some(difference) = &difference { (block("Difference", &html! {}, &diff(difference))) }
            div .columns {
                div {
                    @if failure.input.len() >= Failure::TEXT_BYTES {
                        (excerpt("Input", phrases::input(failure)))
                    } @else if failure.validity.is_some() {
                        (self.inputs.show(&failure.input))
                    }
                    @if !failure.transcript.is_empty() {
                        (block("Dialogue", &html! {}, &html! { pre { (escape(phrases::transcript(failure))) } }))
                    }
                    @if difference.is_none() {
                        @for (title, text) in phrases::outputs(failure) { (excerpt(title, text)) }
                    }
                    (excerpt(&phrases::stderr_title(entry, failure), &failure.stderr))
                    @if !failure.reproduce.is_empty() { (copyable("Command to reproduce", &failure.reproduce, None)) }
                    (excerpt("Saved files", &failure.saved.join("\n")))
                }
                @if let Some(figure) = self.figure(entry, failure) { (figure) }
                @for figure in failure.figures.iter().filter_map(crate::report::drawing::markup) { (figure) }
            }
            (failed_tests(&entry.failed_tests))
        }
    }

    fn figure(&mut self, entry: &SubmissionResult, failure: &Failure) -> Option<Markup> {
        // The output of a program that was stopped may break off anywhere, so it claims nothing.
        let output = phrases::rejected(entry).map(|rejected| rejected.actual.as_bytes());
        let problem = self.format;
        let instance = phrases::drawn_instance(failure, problem)?;
        Some(self.figures.draw(&problem.scene(failure.input.as_bytes(), output, instance)?))
    }
}

fn facts(entry: &SubmissionResult, failure: &Failure) -> Vec<String> {
    let facts = [
        Some(entry.path.clone()),
        Some(&failure.test).filter(|test| !test.is_empty()).map(|test| format!("test {test}")),
        failure.purpose.clone(),
        failure.seed.map(|seed| format!("generator's seed {seed}")),
        Some(failure.size.clone()),
        phrases::shrinking(failure),
        failure.validity.map(|validity| phrases::validity(validity).to_owned()),
    ];
    facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect()
}

fn diff(diff: &Diff) -> Markup {
    html! {
        table .diff { tbody {
            @for row in &diff.rows {
                @match row {
                    Row::Note(note) => tr { td colspan="2" {} td { i { (escape_line(note)) } } },
                    Row::Line { side, number, spans } => tr .(side.label()) {
                        th scope="row" { (side.label()) }
                        td .number { (number) }
                        td { @for span in spans {
                            @match span.kind {
                                Kind::Plain => (span.text),
                                Kind::Marked => mark { (span.text) },
                                Kind::Aside => i { (span.text) },
                            }
                        } }
                    },
                }
            }
        } }
    }
}

fn failed_tests(failed: &[FailedTest]) -> Markup {
    let (shown, rest) = failed.split_at(failed.len().min(MOST_FAILED_TESTS));
    let list = html! {
        ul .failed {
            @for test in shown {
                li { (badge(Some(test.verdict))) " " (escape_line(&test.test)) " " span .muted { (escape_line(&test.message)) } }
            }
        }
        @if !rest.is_empty() { small { (count(rest.len() as u64, "more test")) " not shown" } }
    };
    html! { @if !failed.is_empty() { (block(&count(failed.len() as u64, "failed test"), &html! {}, &list)) } }
}
