//! The page for one student. All that it shows of a run comes from the entry's `feedback`.

use super::{Page, document};
use maud::html;

use super::badges::{badge, name};
use crate::record::{Report, SubmissionResult};
use crate::report::phrases;
use crate::text::escape_line;

pub fn render(report: &Report, entry: &SubmissionResult) -> String {
    let shown = phrases::for_student(entry);
    let mut page = Page::of(report);
    let title = page.title();
    let body = html! {
        header {
            p .eyebrow { bdi { (title) } }
            h1 { (name(entry)) }
            section .card.tally {
                p {
                    (badge(entry.verdict)) " " (phrases::outcome_for_student(entry))
                    @if let Some(score) = phrases::score(entry) { " Points: " strong { (score) } }
                }
            }
        }
        main {
            @if !entry.subtasks.is_empty() {
                h2 { "Points" }
                div .card {
                    table #submissions {
                        thead { tr { th scope="col" { "Subtask" } th scope="col" { "Verdict" } th .number scope="col" { "Points" } } }
                        tbody {
                            @for subtask in &entry.subtasks {
                                tr {
                                    th scope="row" { (escape_line(&subtask.name)) }
                                    td { (badge(subtask.verdict)) }
                                    td .number { (phrases::points(subtask.score, subtask.max_score)) }
                                }
                            }
                        }
                    }
                }
            }
            @for note in &shown.notes { p .hint { (escape_line(note)) } }
            @if let Some(failure) = &shown.failure {
                h2 { "What went wrong" }
                details .card.failure open {
                    summary { (badge(shown.verdict)) " " h3 { (escape_line(phrases::brief_reason(&shown))) } }
                    div .evidence { (page.evidence(&shown, failure)) }
                }
            }
        }
        div #announcer .unseen role="status" {}
        (page.figures.definitions())
    };
    document(&title, body)
}
