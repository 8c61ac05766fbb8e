//! The report as one page that needs no network, and no script but to sort, copy and step.
//!
//! Users' text goes through `escape` and then through maud, so it is never markup. Should that ever
//! fail, the page's policy lets nothing load and no other script run.

pub mod audit;
mod badges;
mod failure;
pub mod feedback;
mod figure;
mod listing;
mod overview;

use std::collections::HashMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::phrases;
use crate::problem::InputFormat;
use crate::record::{Group, Report};
use crate::text::escape_line;
use badges::{anchor, badge, link, name};
use figure::Figures;
use listing::Inputs;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// With more failures than this, each starts folded, so that the page can be scanned.
const MOST_UNFOLDED: usize = 5;

/// A page in the making. What several failures share is written only once.
struct Page<'a> {
    report: &'a Report,
    format: &'static dyn InputFormat,
    inputs: Inputs<'a>,
    figures: Figures,
}

/// What each page has near its start.
pub const MARK: &str = r#"<meta name="generator" content="countercase"#;

pub fn render(report: &Report) -> String {
    let page = Page::of(report);
    let title = page.title();
    document(&title, page.body(&title))
}

fn document(title: &str, body: Markup) -> String {
    // A text cannot hold its own hash, so nothing in the body can bear the nonce.
    let nonce = blake3::hash(body.0.as_bytes()).to_hex();
    let policy = format!(
        "default-src 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; base-uri 'none'; form-action 'none'"
    );
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content={ "countercase " (env!("CARGO_PKG_VERSION")) };
                title { (title) " · countercase" }
                style nonce=(nonce) { (PreEscaped(STYLE)) }
            }
            body { (body) script nonce=(nonce) { (PreEscaped(SCRIPT)) } }
        }
    };
    page.into_string() + "\n"
}

impl<'a> Page<'a> {
    fn of(report: &'a Report) -> Self {
        Self {
            report,
            format: phrases::format(report),
            inputs: Inputs::default(),
            figures: Figures::default(),
        }
    }

    fn title(&self) -> String {
        escape_line(self.format.title().unwrap_or(&self.report.problem))
    }

    fn body(mut self, title: &str) -> Markup {
        let report = self.report;
        let entries = report.submissions.iter().enumerate();
        let places = HashMap::from_iter(entries.clone().map(|(index, entry)| (&entry.path, index)));
        let failures: Vec<_> =
            entries.filter_map(|(index, entry)| Some((index, entry, entry.failure.as_ref()?))).collect();
        html! {
            (overview::header(report, title))
            main {
                (overview::table(report))
                (overview::skipped("skipped", "Skipped", &report.skipped))
                (overview::skipped("left-out", "Left out of the tests", &report.left_out))
                @if !report.groups.is_empty() {
                    h2 { "Shared faults" }
                    div .groups { @for group in &report.groups { (self.group(group, &places)) } }
                }
                @if !failures.is_empty() {
                    h2 { "Failures" }
                    @for &(index, entry, failure) in &failures {
                        details .card.failure open[failures.len() <= MOST_UNFOLDED] {
                            summary {
                                (badge(entry.verdict)) " " h3 { (name(entry)) } " "
                                span .muted { (escape_line(&failure.message)) }
                            }
                            // Browsers unfold what a link points into.
                            div .evidence #(anchor(index)) { (self.evidence(entry, failure)) }
                        }
                    }
                }
            }
            div #announcer .unseen role="status" {}
            (self.figures.definitions())
        }
    }

    fn group(&mut self, group: &'a Group, places: &HashMap<&String, usize>) -> Markup {
        let member = |path: &String| match places.get(path).copied() {
            Some(index) => link(index, &self.report.submissions[index]),
            None => html! { bdi { (escape_line(path)) } },
        };
        html! {
            section .card.group {
                h3 { (badge(Some(group.verdict))) " " (escape_line(phrases::shared_fault(group))) }
                ul .members { @for path in &group.submissions { li { (member(path)) } } }
                (self.inputs.show(&group.input))
            }
        }
    }
}
