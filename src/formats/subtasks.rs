//! The `[[subtask]]` tables of `countercase.toml`, and its other patterns of tests.

use std::collections::HashSet;

use super::description::Description;
use super::settings::{PlannedTests, ShareRule, SubtaskSettings};
use super::test_folder::TestFiles;
use crate::error::{Context, Result, bail, ensure};
use crate::files::Glob;
use crate::problem::{Aggregation, Recipe, Scoring, TestGroup, Variation};
use crate::program::Source;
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

const MOST_PLANNED: usize = 10_000;

impl Description {
    /// Adds the tests that the subtasks `generate`, and marks the `samples`.
    pub(super) fn apply_plan(&mut self) -> Result<()> {
        let base = self.folder.clone().unwrap_or_default();
        for (place, subtask) in
            self.settings.subtask.iter().flatten().enumerate().filter(|_| self.has_own_tests)
        {
            let (first, key) = (self.tests.len(), format!("the subtask {}", quote(&subtask.name)));
            for planned in &subtask.generate {
                let (command, count) = match planned {
                    PlannedTests::One(run) => (run, 1),
                    PlannedTests::Several { run, count } => (run, count.unwrap_or(1)),
                };
                ensure!(
                    self.tests.len().saturating_add(count) <= MOST_PLANNED,
                    "{key} brings the tests to more than {MOST_PLANNED}"
                );
                let (program, mut args) =
                    Source::parse(command, &base).with_context(|| key.clone())?.without_args();
                ensure!(
                    !command.contains("{size}"),
                    "{key} has {{size}} in a command; write the size itself"
                );
                args.extend((!command.contains("{seed}")).then(|| "{seed}".to_owned()));
                for _ in 0..count {
                    let name = format!("{}/{}", subtask.name, self.tests.len() - first + 1);
                    let seed = blake3::hash(format!("{name} {command}").as_bytes()).as_bytes()[..4]
                        .iter()
                        .fold(0, |sum, &byte| sum << 8 | u64::from(byte))
                        / 2;
                    let program =
                        program.clone().called(command.split_whitespace().next().unwrap_or(command));
                    let recipe = Recipe { seed, ..Recipe::new(program, args.clone(), Variation::Seeded) };
                    let solution = self
                        .helpers
                        .reference
                        .clone()
                        .or(self.accepted().next().cloned())
                        .filter(|_| self.helpers.interactor.is_none());
                    self.recipes.push(recipe.clone());
                    self.tests.push(TestFiles {
                        shown: name.clone(),
                        name,
                        recipe: Some(recipe),
                        solution,
                        subtask: Some(place),
                        ..TestFiles::default()
                    });
                }
            }
        }
        let mut names = HashSet::new();
        if let Some(twice) =
            self.tests.iter().find(|test| !names.insert(&test.name) && test.subtask.is_some())
        {
            bail!("{} is both a file and a generated test; rename the subtask", quote(&twice.name));
        }
        if let Some(patterns) =
            self.settings.samples.as_ref().filter(|_| self.has_own_tests && !self.tests.is_empty())
        {
            let samples = matching(
                patterns,
                &Vec::from_iter(self.tests.iter().map(|test| test.name.clone())),
                "`samples`",
            )?;
            self.tests.iter_mut().for_each(|test| test.sample = samples.contains(&test.name));
        }
        Ok(())
    }

    /// Those that `hidden` names. Without it, a package and a list of `samples` hide all that is no sample.
    pub(super) fn hidden_among(&self, names: &[String]) -> Result<Vec<String>> {
        match &self.settings.hidden {
            Some(patterns) if self.has_own_tests => matching(patterns, names, "`hidden`"),
            Some(_) => Ok(names.to_vec()),
            None => Ok(self
                .tests
                .iter()
                .filter(|test| !test.sample && (self.package.is_some() || self.settings.samples.is_some()))
                .map(|test| test.name.clone())
                .collect()),
        }
    }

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
