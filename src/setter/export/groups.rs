//! A problem's subtasks as the groups of a package.

use std::collections::HashSet;

use yaml_serde::{Mapping, Value};

use super::draft::{Contents, Version};
use crate::error::{Context, Result, bail, ensure};
use crate::formats::PackageFormat;
use crate::problem::{Aggregation, Scoring, Test};
use crate::text::quote;

pub struct Group<'a> {
    pub name: String,
    pub tests: Vec<&'a Test>,
    points: f64,
    /// Each test earns a share. Otherwise the group earns the least that any test does.
    is_shared: bool,
}

impl Group<'_> {
    /// What one test can earn.
    pub fn worth(&self) -> f64 {
        if self.is_shared { self.points / self.tests.len() as f64 } else { self.points }
    }

    pub fn settings(&self, version: Version, has_partial_points: bool) -> Result<Mapping> {
        ensure!(
            version == Version::Legacy || self.points.fract() == 0.0,
            "2025-09 allows only whole points for a group, unlike {}; use --format legacy",
            quote(&self.name)
        );
        let aggregation = if self.is_shared {
            "sum"
        } else if has_partial_points {
            "min"
        } else {
            "pass-fail"
        };
        let legacy = vec![
            ("on_reject", if self.is_shared { "continue" } else { "break" }.into()),
            ("accept_score", self.worth().into()),
            // Shares may add up to a little more than the whole.
            (
                "range",
                format!(
                    "0 {}",
                    self.points + if self.is_shared && self.worth().fract() != 0.0 { 1e-7 } else { 0.0 }
                )
                .into(),
            ),
            (
                "grader_flags",
                if self.is_shared { "first_error sum accept_if_any_accepted" } else { "first_error min" }
                    .into(),
            ),
        ];
        Ok(mapping(version.pick(
            legacy,
            vec![("max_score", (self.points as u64).into()), ("score_aggregation", aggregation.into())],
        )))
    }
}

pub fn mapping(keys: Vec<(&str, Value)>) -> Mapping {
    keys.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// The settings of the folders above the groups.
pub fn outer_settings(groups: &[Group], version: Version) -> Vec<(&'static str, Mapping)> {
    let total: f64 = groups.iter().map(|group| group.points).sum();
    let legacy = |flags: &str, most: f64| {
        mapping(vec![
            ("on_reject", "continue".into()),
            ("range", format!("0 {most}").into()),
            ("grader_flags", flags.into()),
        ])
    };
    let most = total + if groups.iter().any(|group| group.worth().fract() != 0.0) { 1e-6 } else { 0.0 };
    let mut sample = legacy("first_error", most.max(1e9));
    sample.extend(mapping(vec![("accept_score", 0.into())]));
    version.pick(
        vec![
            ("data", legacy("ignore_sample", most)),
            ("data/sample", sample),
            ("data/secret", legacy("first_error accept_if_any_accepted", most)),
        ],
        vec![("data/secret", mapping(vec![("max_score", (total as u64).into())]))],
    )
}

/// A group holds the tests of those that it requires. Tests that are in none make a group with no points.
pub fn of<'a>(
    scoring: &Scoring,
    Contents { tests, description, .. }: &Contents<'a>,
) -> Result<Vec<Group<'a>>> {
    let (all, mut groups) = (scoring.root.all(), Vec::new());
    let has_subtasks = all.iter().any(|group| group.is_subtask);
    for group in
        all.iter().filter(|group| if has_subtasks { group.is_subtask } else { group.name == "secret" })
    {
        let refusal = || {
            format!(
                "the way that {} is scored has no form in that version; leave out --format",
                quote(&group.name)
            )
        };
        let is_shared = match &group.aggregation {
            Aggregation::PassFail | Aggregation::Product => false,
            Aggregation::Min | Aggregation::Sum
                if description.package_format() == Some(PackageFormat::Modern)
                    && !description.helpers.checkers.is_empty() =>
            {
                bail!(refusal())
            }
            Aggregation::Legacy(legacy)
                if legacy.is_custom
                    || legacy.has_own_scores
                    || legacy.has("max")
                    || !legacy.has("min") && legacy.stops_at_failure =>
            {
                bail!(refusal())
            }
            Aggregation::Legacy(legacy) => !legacy.has("min"),
            other => *other == Aggregation::Sum,
        };
        ensure!(
            !is_shared || group.requires.is_empty(),
            "a package cannot give each test of {} its points only if other groups are passed",
            quote(&group.name)
        );
        let required =
            all.iter().filter(|other| group.requires.contains(&other.name)).flat_map(|other| other.tests());
        let names = HashSet::<&String>::from_iter(group.tests().chain(required));
        let (own, points) = (
            Vec::from_iter(tests.iter().filter(|test| names.contains(&test.name))),
            group.max_score.with_context(refusal)?,
        );
        for run in own.chunk_by(|a, b| !is_shared || a.worth == b.worth) {
            let points = run[0].worth.filter(|_| is_shared).map_or(points, |each| each * run.len() as f64);
            groups.extend((points > 0.0 || run.iter().any(|test| !test.sample)).then(|| Group {
                name: group.name.clone(),
                tests: run.to_vec(),
                points,
                is_shared,
            }));
        }
    }
    let grouped =
        HashSet::<&String>::from_iter(groups.iter().flat_map(|group| &group.tests).map(|test| &test.name));
    let rest = Vec::from_iter(tests.iter().filter(|test| !test.sample && !grouped.contains(&test.name)));
    groups.extend((!rest.is_empty()).then(|| Group {
        name: "others".into(),
        tests: rest,
        points: 0.0,
        is_shared: false,
    }));
    Ok(groups)
}
