//! The `[[subtask]]` tables of `countercase.toml`, and its other patterns of tests.

use super::description::Description;
use super::settings::{ShareRule, SubtaskSettings};
use crate::error::{Result, ensure};
use crate::files::Glob;
use crate::problem::{Aggregation, Scoring, TestGroup};
use crate::text::quote;

/// The `names` that some pattern matches. A pattern that matches none is an error, which names `key`.
pub fn matching(patterns: &[String], names: &[String], key: &str) -> Result<Vec<String>> {
    let mut globs = Vec::new();
    for pattern in patterns {
        let glob = Glob::new(pattern.strip_suffix(".in").unwrap_or(pattern).trim_end_matches('/'))?;
        let example = names
            .first()
            .map(|name| format!("; tests have names such as {}", quote(name)))
            .unwrap_or_default();
        ensure!(
            names.iter().any(|name| glob.covers(name)),
            "the pattern {} of {key} matches no test{example}",
            quote(pattern)
        );
        globs.push(glob);
    }
    Ok(names.iter().filter(|name| globs.iter().any(|glob| glob.covers(name))).cloned().collect())
}

impl Description {
    /// `names` are those of the whole suite.
    pub(super) fn scoring_of(&self, names: &[String]) -> Result<Option<Scoring>> {
        // Other tests than the problem's own, such as one saved failure, earn no points.
        let subtasks = self.settings.subtask.as_deref().unwrap_or_default();
        if !self.has_own_tests {
            return Ok(None);
        }
        if subtasks.iter().all(|subtask| subtask.points.is_none()) {
            return Ok(self.scoring.clone());
        }
        let group = |(place, subtask): (usize, &SubtaskSettings)| {
            let key = format!("the subtask {}", quote(&subtask.name));
            ensure!(subtasks[..place].iter().all(|other| other.name != subtask.name), "{key} is there twice");
            let points = subtask.points.unwrap_or(0.0);
            ensure!((0.0..=1e9).contains(&points), "the points of {key} must be from 0 to 10^9");
            let mut tests = matching(&subtask.tests, names, &key)?;
            let planned =
                self.tests.iter().filter(|test| test.subtask == Some(place)).map(|test| test.name.clone());
            tests.extend(Vec::from_iter(planned.filter(|name| !tests.contains(name))));
            ensure!(!tests.is_empty(), "{key} has no tests; give it `tests` or `generate`");
            let aggregation =
                if subtask.scoring == ShareRule::Each { Aggregation::Sum } else { Aggregation::Min };
            Ok(TestGroup::subtask(subtask.name.clone(), tests, aggregation, points))
        };
        Ok(Some(Scoring::sum_of(subtasks.iter().enumerate().map(group).collect::<Result<_>>()?)))
    }
}
