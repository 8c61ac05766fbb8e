//! What an audit found.

use super::blocks::{block, heading, indented};
use crate::report::phrases;
use crate::report::style::{self, paint};
use crate::setter::audit::Audit;
use crate::text::escape_line;

/// The other reports have them all.
const MOST_PROOFS: usize = 20;
const LINES: usize = 8;

pub fn render(audit: &Audit) -> String {
    let (proofs, mut text) = (phrases::audit_proofs(audit), String::new());
    for (title, change, proof) in proofs.iter().take(MOST_PROOFS) {
        text += &heading(title);
        text.extend((!change.is_empty()).then(|| indented(change.into(), 2)));
        text += &format!(
            "{}\n{}",
            paint(
                style::FAINT,
                format!("gets {} on this test ({})", proof.verdict, escape_line(&proof.size))
            ),
            indented((&proof.input).into(), LINES)
        );
    }
    let rest =
        String::from_iter(proofs.iter().skip(MOST_PROOFS).map(|(title, ..)| escape_line(title) + "\n"));
    text.extend(
        (!rest.is_empty()).then(|| block("More gaps, which --html shows with their tests", &rest, 50)),
    );
    for (title, items) in phrases::audit_lists(audit) {
        text +=
            &block(title, &String::from_iter(items.iter().map(|item| escape_line(item) + "\n")), 2 * LINES);
    }
    text + "\n"
        + &paint(
            if audit.proves_weakness() { style::BAD } else { style::GOOD },
            phrases::audit_summary(audit),
        )
        + "\n"
}
