//! The top of the page: what was run, how it went, and a row for everything that was handed in.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::badges::{badge, link, tone};
use crate::record::{Report, Skipped, SubmissionResult, Verdict};
use crate::report::phrases;
use crate::text::{count, escape_line, grouped};

pub fn header(report: &Report, title: &str) -> Markup {
    html! {
        header {
            p .eyebrow { "countercase " (report.command) }
            h1 { bdi { (title) } }
            ul .facts { @for fact in facts(report) { li { (fact) } } }
            @for warning in warnings(report) { p .warning { (warning) } }
            (totals(report))
        }
    }
}

fn facts(report: &Report) -> Vec<String> {
    let settings = &report.settings;
    let mut facts = vec![format!("seed {}", report.seed)];
    if settings.time_limit_ms > 0 {
        let seconds = settings.time_limit_ms as f64 / 1000.0;
        facts.push(format!("limits {seconds} s and {} MiB", settings.memory_limit_mib));
        facts.push(format!("sandbox {}", escape_line(&settings.sandbox)));
        facts.push(format!("took {:.1} s", report.elapsed_ms as f64 / 1000.0));
    }
    facts
}

/// Reasons not to take the page for the whole truth.
fn warnings(report: &Report) -> Vec<String> {
    let missing = &report.settings.missing_protections;
    let warnings = [
        report.interrupted.then(|| "The run was interrupted, so this report is incomplete.".to_owned()),
        report.shard.map(|shard| {
            format!("This is shard {} of {}, and only a share of the work.", shard.index, shard.count)
        }),
        (!missing.is_empty())
            .then(|| format!("Protections not in force: {}.", escape_line(missing.join(", ")))),
    ];
    let complaints = phrases::complaints(report)
        .iter()
        .map(|fault| format!("A fault of the package: {}", escape_line(fault)));
    let remarks = report.package.iter().flat_map(|check| {
        check
            .warnings
            .iter()
            .map(escape_line)
            .chain(check.unchecked.iter().map(|part| format!("Not checked: {}", escape_line(part))))
    });
    warnings.into_iter().flatten().chain(complaints).chain(remarks).collect()
}

fn totals(report: &Report) -> Markup {
    let mut counts = BTreeMap::new();
    for entry in &report.submissions {
        *counts.entry((rank(entry.verdict), entry.verdict)).or_insert(0_u64) += 1;
    }
    let all = report.submissions.len() as u64;
    let (wanted, what) = match report.package {
        Some(_) => (
            report.submissions.iter().filter(|entry| entry.as_expected == Some(true)).count(),
            "as their folders say",
        ),
        None => {
            (report.submissions.iter().filter(|entry| entry.verdict == Some(Verdict::Ac)).count(), "accepted")
        }
    };
    let starts = counts.values().scan(0, |start, count| Some(std::mem::replace(start, *start + count)));
    html! {
        section .card.tally aria-label="Summary" {
            p { strong { (wanted) } " of " (count(all, "submission")) " " (what) }
            svg .bar viewBox={ "0 0 " (all) " 1" } preserveAspectRatio="none" aria-hidden="true" {
                @for ((&(_, verdict), count), start) in counts.iter().zip(starts) {
                    rect .(tone(verdict)) x=(start) width=(count) height="1" {}
                }
            }
            ul {
                @for (&(_, verdict), count) in &counts {
                    li { (badge(verdict)) " " b { (count) } " " (verdict.map_or("unfinished", Verdict::meaning)) }
                }
                @if !report.skipped.is_empty() { li { b { (report.skipped.len()) } " " a href="#skipped" { "skipped" } } }
            }
        }
    }
}

/// A verdict's place in the order of sorting.
fn rank(verdict: Option<Verdict>) -> u8 {
    verdict.map_or(u8::MAX, |verdict| verdict as u8)
}

pub fn table(report: &Report) -> Markup {
    let has_scores = report.submissions.iter().any(|entry| entry.score.is_some());
    html! {
        h2 #submissions-heading { "Submissions" }
        div .card {
            table #submissions aria-labelledby="submissions-heading" {
                thead { tr {
                    @for heading in ["Name", "Language", "Verdict"] { th scope="col" { (heading) } }
                    @for heading in has_scores.then_some("Score").into_iter().chain(["Passed", "Time", "Memory"]) { th .number scope="col" { (heading) } }
                    th scope="col" { "Reason" }
                } }
                tbody { @for (index, entry) in report.submissions.iter().enumerate() { (row(report, index, entry, has_scores)) } }
            }
        }
    }
}

fn row(report: &Report, index: usize, entry: &SubmissionResult, has_scores: bool) -> Markup {
    html! {
        tr {
            th scope="row" { (link(index, entry)) }
            td { (escape_line(&entry.language)) }
            td data-key=(rank(entry.verdict)) { (badge(entry.verdict)) }
            @if has_scores {
                td .number data-key=(entry.score.unwrap_or(-1.0)) {
                    (phrases::score(entry).unwrap_or_default())
                    @for subtask in &entry.subtasks {
                        small { (escape_line(&subtask.name)) " " (phrases::points(subtask.score, subtask.max_score)) }
                    }
                }
            }
            td .number data-key=(entry.passed) {
                (grouped(entry.passed)) span .muted { " of " (grouped(entry.planned.unwrap_or(entry.tests))) }
            }
            @if entry.tests == 0 {
                td .number data-key="-1" {}
                td .number data-key="-1" {}
            } @else {
                td .number data-key=(entry.max_cpu_ms) { (phrases::time(entry)) }
                td .number data-key=(entry.max_memory_kib) { (phrases::memory(entry)) }
            }
            td {
                (escape_line(phrases::brief_reason(entry)))
                @if let Some(remark) = phrases::expectation(entry) { small { (remark) } }
                @for note in phrases::notes(report, entry) { small { (escape_line(note)) } }
            }
        }
    }
}

pub fn skipped(id: &str, title: &str, skipped: &[Skipped]) -> Markup {
    html! {
        @if !skipped.is_empty() {
            h2 #(id) { (title) }
            ul .card.skipped {
                @for entry in skipped {
                    li { bdi { (escape_line(&entry.path)) } " " span .muted { (escape_line(&entry.reason)) } }
                }
            }
        }
    }
}
