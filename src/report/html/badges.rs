//! A submission's name and verdict, as every part of the page shows them.

use maud::{Markup, html};

use crate::record::{SubmissionResult, Verdict};
use crate::report::phrases;
use crate::text::escape_line;

pub fn anchor(index: usize) -> String {
    format!("submission-{}", index + 1)
}

pub fn name(entry: &SubmissionResult) -> Markup {
    html! { bdi { (escape_line(phrases::name(entry))) } }
}

/// A submission's name, which leads to its failure if it has one.
pub fn link(index: usize, entry: &SubmissionResult) -> Markup {
    html! {
        @if entry.failure.is_some() { a href={ "#" (anchor(index)) } { (name(entry)) } } @else { (name(entry)) }
    }
}

/// The class that gives a verdict its colour.
pub fn tone(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Ac) => "good",
        Some(Verdict::Wa | Verdict::Pe) => "bad",
        Some(Verdict::Tle | Verdict::Mle | Verdict::Ole) => "limit",
        Some(Verdict::Re) => "crash",
        Some(Verdict::Ce | Verdict::Je) | None => "other",
    }
}

pub fn badge(verdict: Option<Verdict>) -> Markup {
    html! {
        @match verdict {
            Some(known) => abbr .badge.(tone(verdict)) title=(known.meaning()) { (known) },
            None => abbr .badge.other title="no verdict" { "–" },
        }
    }
}
