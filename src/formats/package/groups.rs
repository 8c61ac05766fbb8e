//! The groups of a package's tests, and how each is scored.

use yaml_serde::Value;

use super::metadata::{Metadata, Version};
use crate::error::{Context, Result, bail, ensure};
use crate::formats::yaml::Node;
use crate::problem::{Aggregation, LegacyGrading, Member, Scoring, TestGroup};
use crate::text::quote;

/// Flags of the legacy default grader under which a failed test need not fail the submission.
const LENIENT: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];
const OTHER_FLAGS: [&str; 7] = ["worst_error", "no_errors", "first_error", "sum", "avg", "min", "max"];

pub struct GroupReader<'a> {
    pub metadata: &'a Metadata,
    /// The tests in their order, by their paths in `data/`.
    pub names: Vec<&'a str>,
    /// The settings file of a folder of `data/`; null where there is none.
    pub settings: &'a dyn Fn(&str) -> Result<Value>,
}

impl GroupReader<'_> {
    /// `None` where every test must simply be passed.
    pub fn read(&self) -> Result<Option<Scoring>> {
        // Early drafts of 2025-09 are graded as legacy packages are.
        let has_grader = ["", "secret"]
            .iter()
            .any(|top| (self.settings)(top).is_ok_and(|it| it.get("grader_flags").is_some()));
        let root = match if has_grader { Version::Legacy } else { self.metadata.version } {
            Version::Legacy => self.legacy(
                "",
                LegacyGrading { has_own_scores: self.metadata.has_own_scores, ..LegacyGrading::default() },
            )?,
            Version::Modern if self.metadata.is_scored => self.modern()?,
            Version::Modern => return Ok(None),
        };
        let is_lenient = |group: &&TestGroup| {
            matches!(&group.aggregation, Aggregation::Legacy(it)
                if it.is_custom || LENIENT.iter().any(|flag| it.has(flag)))
        };
        Ok((self.metadata.is_scored || root.all().iter().any(is_lenient))
            .then_some(Scoring { root, has_points: self.metadata.is_scored }))
    }

    /// The tests and folders right in `folder`, each with whether it is a test.
    fn children(&self, folder: &str) -> Vec<(String, bool)> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let child =
            |rest: &str| (format!("{prefix}{}", rest.split('/').next().unwrap_or(rest)), !rest.contains('/'));
        let mut children =
            Vec::from_iter(self.names.iter().filter_map(|name| name.strip_prefix(&prefix)).map(child));
        children.dedup();
        children
    }

    fn tests_under(&self, folder: &str) -> Vec<Member> {
        self.names
            .iter()
            .filter(|name| name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
            .map(|name| Member::Test(name.to_string()))
            .collect()
    }

    fn legacy(&self, folder: &str, inherited: LegacyGrading) -> Result<TestGroup> {
        let grading =
            refined(Node(&(self.settings)(folder)?), inherited).with_context(|| format!("data/{folder}"))?;
        let member = |(name, is_test): (String, bool)| {
            Ok(if is_test { Member::Test(name) } else { Member::Group(self.legacy(&name, grading.clone())?) })
        };
        let members: Vec<Member> = self.children(folder).into_iter().map(member).collect::<Result<_>>()?;
        let best = |member: &Member| match member {
            Member::Group(group) => group.max_score,
            Member::Test(_) => (!grading.has_own_scores).then_some(grading.accept_score),
        };
        let counted =
            if grading.has("ignore_sample") { &members[members.len().saturating_sub(1)..] } else { &members };
        let reachable = counted
            .iter()
            .map(best)
            .collect::<Option<Vec<f64>>>()
            .filter(|_| !grading.is_custom)
            .map(|all| grading.combine(&all));
        let max_score = reachable
            .into_iter()
            .chain([grading.range.1])
            .reduce(f64::min)
            .filter(|most| most.is_finite() && !self.metadata.minimises);
        let is_subtask = folder.starts_with("secret/") && folder.matches('/').count() == 1;
        Ok(TestGroup {
            name: folder.into(),
            members,
            aggregation: Aggregation::Legacy(grading),
            max_score,
            requires: Vec::new(),
            is_subtask,
        })
    }

    fn modern(&self) -> Result<TestGroup> {
        let mut groups = Vec::new();
        for (name, _) in self.children("secret").into_iter().filter(|child| !child.1) {
            let settings = (self.settings)(&name)?;
            groups.extend(
                (!settings.is_null())
                    .then(|| self.modern_group(&name, Node(&settings), self.tests_under(&name)))
                    .transpose()?,
            );
        }
        let grouped: usize = groups.iter().map(|group| group.members.len()).sum();
        ensure!(
            groups.is_empty() || grouped == self.tests_under("secret").len(),
            "data/secret has both groups and tests outside them"
        );
        let members = if groups.is_empty() {
            self.tests_under("secret")
        } else {
            groups.into_iter().map(Member::Group).collect()
        };
        let secret = self.modern_group("secret", Node(&(self.settings)("secret")?), members)?;
        let sample = TestGroup {
            members: self.tests_under("sample"),
            is_subtask: false,
            ..TestGroup::subtask("sample".into(), [], Aggregation::PassFail, 0.0)
        };
        let root = Scoring::sum_of(vec![sample, secret]).root;
        let all = root.all();
        for (place, group) in all.iter().enumerate() {
            let is_earlier = |name: &&String| {
                all[..place]
                    .iter()
                    .any(|other| other.name == **name && other.aggregation == Aggregation::PassFail)
            };
            if let Some(name) = group.requires.iter().find(|name| !is_earlier(name)) {
                bail!(
                    "data/{}: require_pass names {}, which is no earlier pass-fail group",
                    group.name,
                    quote(name)
                );
            }
            let is_bounded = group.max_score.is_some()
                || group.aggregation != Aggregation::PassFail && root.max_score.is_none();
            ensure!(is_bounded, "data/{} needs a max_score", group.name);
        }
        Ok(root)
    }

    fn modern_group(&self, name: &str, file: Node, members: Vec<Member>) -> Result<TestGroup> {
        let is_top = name == "secret";
        let read = || {
            let bound =
                |node: Node| if node.text()? == "unbounded" { Ok(None) } else { node.number().map(Some) };
            let aggregation = match file
                .optional("score_aggregation", Node::text)?
                .as_deref()
                .unwrap_or(if is_top { "sum" } else { "pass-fail" })
            {
                "pass-fail" => Aggregation::PassFail,
                "sum" => Aggregation::Sum,
                "min" => Aggregation::Min,
                other => bail!("score_aggregation must be pass-fail, sum or min, not {}", quote(other)),
            };
            ensure!(
                file.get("scoring").is_absent(),
                "the key `scoring` is from a draft of the format; write max_score and score_aggregation"
            );
            let max_score = file.optional("max_score", bound)?.unwrap_or(is_top.then_some(100.0));
            let requires = file.optional("require_pass", Node::words)?.unwrap_or_default();
            Result::<_>::Ok(TestGroup {
                name: name.into(),
                members,
                aggregation,
                max_score,
                requires,
                is_subtask: !is_top,
            })
        };
        read().with_context(|| format!("data/{name}"))
    }
}

/// With the keys that one `testdata.yaml` sets.
fn refined(file: Node, mut grading: LegacyGrading) -> Result<LegacyGrading> {
    let is = |key: &str, [no, yes]: [&str; 2]| {
        file.optional(key, |node| match node.text()? {
            word if word == no || word == yes => Ok(word == yes),
            other => bail!("expected {no} or {yes}, not {}", quote(other)),
        })
    };
    let range = |node: Node| match Vec::from_iter(node.words()?.iter().filter_map(|word| word.parse().ok()))[..]
    {
        [low, high] if low <= high => Ok((low, high)),
        _ => bail!("expected two numbers, the lower first"),
    };
    grading.stops_at_failure = is("on_reject", ["continue", "break"])?.unwrap_or(grading.stops_at_failure);
    grading.is_custom = is("grading", ["default", "custom"])?.unwrap_or(grading.is_custom);
    // It is about the two groups at the top alone.
    grading.flags.retain(|flag| flag != "ignore_sample");
    grading.flags = file.optional("grader_flags", Node::words)?.unwrap_or(grading.flags);
    grading.accept_score = file.optional("accept_score", Node::number)?.unwrap_or(grading.accept_score);
    grading.reject_score = file.optional("reject_score", Node::number)?.unwrap_or(grading.reject_score);
    grading.range = file.optional("range", range)?.unwrap_or(grading.range);
    let is_known = |flag: &&String| {
        grading.is_custom || LENIENT.contains(&flag.as_str()) || OTHER_FLAGS.contains(&flag.as_str())
    };
    if let Some(flag) = grading.flags.iter().find(|flag| !is_known(flag)) {
        bail!("the default grader has no flag {}", quote(flag));
    }
    Ok(grading)
}
