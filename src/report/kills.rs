//! Which tests kill which submissions.

use super::style::{self, paint};
use super::table::{self, Align, Cell};
use crate::setter::{ChosenFrom, TestSet, WrongSubmission};
use crate::text::{count, escape_line};

/// The most tests that a row names; the manifest has them all.
const NAMED: usize = 5;

/// Styled text; empty if there was nothing to kill.
pub fn render(set: &TestSet) -> String {
    if set.targets.is_empty() {
        return String::new();
    }
    let rows = set.targets.iter().enumerate().map(|(position, target)| row(set, position, target));
    let mut text =
        table::render(["Submission", "Verdict", "Killed by"].map(|title| (title, Align::Left)), rows);
    let added = set.tests.iter().filter(|chosen| matches!(chosen.origin, ChosenFrom::Hunted { .. })).count();
    if added > 0 {
        text += &format!("\nAdded {} to the suite.", count(added as u64, "test"));
    }
    let survivors: Vec<String> = set.survivors().map(|target| escape_line(&target.name)).collect();
    if !survivors.is_empty() {
        text += &format!("\n{} {}", paint(style::BAD, "Not killed:"), survivors.join(", "));
    }
    text.trim_end().to_owned() + "\n\n"
}

fn row(set: &TestSet, position: usize, target: &WrongSubmission) -> [Cell; 3] {
    let killers: Vec<_> = set.killers(position).collect();
    let Some((_, verdict)) = killers.first() else {
        let why =
            target.untried.as_ref().map_or("no test: it survives".into(), |why| format!("not tried: {why}"));
        return [target.name.as_str().into(), "-".into(), Cell(why, style::BAD)];
    };
    let mut names = killers
        .iter()
        .take(NAMED)
        .map(|(chosen, _)| chosen.test.name.as_str())
        .collect::<Vec<_>>()
        .join(", ");
    if killers.len() > NAMED {
        names += &format!(" and {} more", killers.len() - NAMED);
    }
    [target.name.as_str().into(), verdict.to_string().into(), names.into()]
}
