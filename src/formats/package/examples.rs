//! A package's own submissions, and `submissions.yaml`.

use std::path::Path;

use super::expectation::{Expectation, PackageVerdict, VerdictRule};
use super::metadata::Version;
use super::programs::PackagePrograms;
use crate::error::{Context, Result, bail};
use crate::files::{Glob, file_name};
use crate::formats::yaml::{self, Node};
use crate::program::Source;
use crate::text::{self, some_of};

const FILE: &str = "submissions/submissions.yaml";

/// Any other key of an entry is a pattern for tests.
const KEYS: &str =
    "language entrypoint authors model_solution permitted required score message use_for_time_limit";

/// One program under `submissions/`.
#[derive(Debug, Clone)]
pub struct ExampleSubmission {
    /// Such as `accepted/sol.cpp`.
    pub name: String,
    pub source: Source,
    pub expectation: Expectation,
}

impl ExampleSubmission {
    /// One of another format's, which is held to its rules on every test.
    pub(in crate::formats) fn at(root: &Path, path: &Path, source: Source, rules: Vec<VerdictRule>) -> Self {
        let name = crate::files::relative(root, path);
        Self {
            source: source.called(&name),
            name,
            expectation: Expectation { rules, version: Version::Modern, is_partial: false },
        }
    }
}

/// What `submissions.yaml` says of the submissions that one pattern matches.
#[derive(Debug)]
pub struct PatternRules {
    pattern: String,
    glob: Glob,
    rules: Vec<VerdictRule>,
    wants_message: bool,
    language: Option<String>,
    entry_point: Option<String>,
}

pub fn read(
    package_programs: &mut PackagePrograms,
    version: Version,
    notes: &mut Vec<String>,
) -> Result<Vec<ExampleSubmission>> {
    let path = crate::files::find_settings(&package_programs.root.join(FILE))?;
    let text = path.map_or(Ok(String::new()), |path| yaml::read_text(&path).context(FILE))?;
    let entries = parse(&text, version).context(FILE)?;
    if entries.iter().any(|entry| entry.wants_message) {
        package_programs.unchecked.push(format!("`message` in {FILE}"));
    }
    let (mut examples, mut unexplained) = (Vec::new(), Vec::new());
    for place in package_programs.programs_in("submissions")? {
        let folder = file_name(&place);
        unexplained
            .extend(place.is_file().then(|| folder.clone()).filter(|name| !name.starts_with("submissions.")));
        for path in package_programs.programs_in(&format!("submissions/{folder}"))? {
            let name = format!("{folder}/{}", file_name(&path));
            // An entry for the folder itself takes the place of what the folder's name says.
            let is_redefined = entries.iter().any(|entry| entry.pattern == folder);
            let own = VerdictRule::of_folder(&folder.to_lowercase(), version).filter(|_| !is_redefined);
            let matching = entries.iter().filter(|entry| entry.glob.covers(&name));
            let rules: Vec<VerdictRule> =
                own.into_iter().chain(matching.clone().flat_map(|entry| entry.rules.clone())).collect();
            if rules.is_empty() {
                unexplained.push(name);
            } else {
                let (own, shown) = (package_programs.filled(&path)?, format!("submissions/{name}"));
                // A class may stand for its file.
                let starts = matching
                    .clone()
                    .filter_map(|entry| entry.entry_point.as_ref())
                    .flat_map(|start| [own.join(start), own.join(format!("{start}.java"))]);
                let mut source =
                    Source::in_package(&{ starts }.rfind(|start| start.is_file()).unwrap_or(own.clone()))?
                        .called(shown)
                        .with_working_files(&own);
                if let Some(language) = matching.rev().find_map(|entry| entry.language.as_ref()) {
                    source = source.in_language(language);
                }
                let is_partial = version == Version::Legacy && folder == "partially_accepted";
                examples.push(ExampleSubmission {
                    source,
                    name,
                    expectation: Expectation { rules, version, is_partial },
                });
            }
        }
    }
    if !unexplained.is_empty() {
        package_programs.unchecked.push(some_of(&unexplained));
        notes.push(format!(
            "no verdict is expected of these submissions, so they are not checked: {}",
            some_of(&unexplained)
        ));
    }
    Ok(examples)
}

pub fn parse(text: &str, version: Version) -> Result<Vec<PatternRules>> {
    let document = yaml::parse(text)?;
    let read = |(pattern, node): (String, Node)| {
        entry(&pattern, node, version).with_context(|| text::quote(&pattern))
    };
    Node(&document).entries()?.into_iter().map(read).collect()
}

fn entry(pattern: &str, node: Node, version: Version) -> Result<PatternRules> {
    let mut rules: Vec<VerdictRule> =
        rule(node, VerdictRule::of_folder(pattern, version))?.into_iter().collect();
    let mut wants_message = !node.get("message").is_absent();
    for tests in node.unknown_keys(KEYS)? {
        let scoped = node.get(&tests);
        scoped.entries().with_context(|| format!("unknown key {}", text::quote(&tests)))?;
        wants_message |= !scoped.get("message").is_absent();
        let glob = Glob::new(&tests.replace(' ', ""))?;
        rules.extend(rule(scoped, None)?.map(|rule| VerdictRule { tests: Some((tests, glob)), ..rule }));
    }
    Ok(PatternRules {
        pattern: pattern.to_owned(),
        glob: Glob::new(pattern)?,
        rules,
        wants_message,
        language: node.optional("language", Node::text)?,
        entry_point: node.optional("entrypoint", Node::text)?,
    })
}

/// The rule that the keys of `node` make of `base`.
fn rule(node: Node, base: Option<VerdictRule>) -> Result<Option<VerdictRule>> {
    let (permitted, required) = (node.optional("permitted", outcomes)?, node.optional("required", outcomes)?);
    let timing = node.optional("use_for_time_limit", Node::text)?;
    let score = node.optional("score", |node| match node.items()[..] {
        [only] => Ok((only.number()?, only.number()?)),
        [least, most] => Ok((least.number()?, most.number()?)),
        _ => bail!("expected a number, or a list of two"),
    })?;
    if base.is_none() && score.is_none() && permitted.is_none() && required.is_none() && timing.is_none() {
        return Ok(None);
    }
    let mut rule =
        base.unwrap_or_else(|| VerdictRule::new(&PackageVerdict::OF_RUNS, &PackageVerdict::OF_RUNS));
    rule.permitted = permitted.unwrap_or(rule.permitted);
    rule.required = required.unwrap_or(rule.required);
    rule.score = score;
    match timing.as_deref() {
        Some("false") => rule.is_timed = false,
        Some("lower") => rule.permitted.retain(|&outcome| outcome != PackageVerdict::TimeLimit),
        Some("upper") => rule.required = vec![PackageVerdict::TimeLimit],
        _ => {}
    }
    Ok(Some(rule))
}

fn outcomes(node: Node) -> Result<Vec<PackageVerdict>> {
    let named = |word: &String| {
        let outcome = PackageVerdict::OF_RUNS.into_iter().find(|outcome| outcome.to_string() == *word);
        outcome.with_context(|| format!("expected AC, WA, TLE or RTE, not {}", text::quote(word)))
    };
    node.words()?.iter().map(named).collect()
}
