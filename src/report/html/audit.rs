//! An audit as one page.

use super::{MOST_UNFOLDED, document};
use crate::setter::audit::Audit;
use maud::html;

use super::badges::badge;
use super::listing::{copyable, excerpt};
use crate::report::phrases;
use crate::text::escape_line;

pub fn render(audit: &Audit) -> String {
    let (title, proofs) = (escape_line(&audit.problem), phrases::audit_proofs(audit));
    let body = html! {
        header {
            p .eyebrow { "countercase audit" }
            h1 { bdi { (title) } }
            section .card.tally { p { (phrases::audit_summary(audit)) } }
        }
        main {
            @if !proofs.is_empty() { h2 { "Wrong programs that pass" } }
            @for (heading, change, proof) in &proofs {
                details .card.failure open[proofs.len() <= MOST_UNFOLDED] {
                    summary { (badge(Some(proof.verdict))) " " h3 { (escape_line(heading)) } }
                    div .evidence {
                        (excerpt("The change", change))
                        @if proof.truncated { (excerpt("Input", &proof.input)) } @else { (copyable("Input", &proof.input, None)) }
                        (excerpt("Expected output", &proof.expected))
                        (excerpt("Its output", &proof.actual))
                    }
                }
            }
            @for (heading, items) in phrases::audit_lists(audit) {
                h2 { (heading) }
                ul .card.skipped { @for item in items { li { (escape_line(item)) } } }
            }
        }
        div #announcer .unseen role="status" {}
    };
    document(&title, body)
}
