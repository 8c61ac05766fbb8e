//! A package's `data/`: its tests, and the settings that each inherits from the folders above it.

use std::sync::Arc;

use super::groups::GroupReader;
use super::listing::Listing;
use super::metadata::Metadata;
use super::validator_tests::{ValidatorTest, ValidatorTestKind};
use crate::error::{Context, Error, Result, ensure};
use crate::files::{self};
use crate::formats::test_folder::TestFiles;
use crate::formats::yaml::{self, Node, unsupported};
use crate::problem::{AnswerKind, Arguments};
use crate::text::{self, some_of};

/// The legacy name, and the newer one.
pub const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// The settings in force in one folder, or for one test.
#[derive(Debug, Clone, Default)]
pub struct GroupSettings {
    pub validator_args: Arc<Arguments>,
    pub checker_args: Arc<Arguments>,
    /// For the solution.
    pub args: Vec<String>,
}

pub struct Data {
    /// The samples, then the secret tests.
    pub tests: Vec<TestFiles>,
    pub usual: GroupSettings,
    pub validator_tests: Vec<ValidatorTest>,
    pub scoring: Option<crate::problem::Scoring>,
    pub faults: Vec<String>,
}

impl Data {
    pub fn read(listing: &Listing, metadata: &Metadata) -> Result<Self> {
        let reader = DataReader { listing, metadata };
        let tests = [reader.tests("sample")?, reader.tests("secret")?].concat();
        let lacks_answer = |test: &&TestFiles| {
            test.answer.is_none() && metadata.exchange.is_none() && !listing.needs_answer.contains(&test.name)
        };
        let unanswered = Vec::from_iter(tests.iter().filter(lacks_answer).map(|test| &test.shown));
        ensure!(
            unanswered.is_empty(),
            "no .ans file for {}; in a package every test needs one",
            some_of(&unanswered)
        );

        let mut validator_tests = Vec::new();
        for (folder, kind) in
            ValidatorTestKind::FOLDERS.into_iter().chain([("sample", ValidatorTestKind::ValidOutput)])
        {
            for test in reader.tests(folder)?.into_iter().filter(|test| test.recipe.is_none()) {
                let output = listing.file(&test.name, "out");
                // In `bad`, an answer is what must be rejected, by validators that older BAPCtools ran otherwise.
                let is_case = match folder {
                    "sample" => output.is_some() && test.answer.is_some() && metadata.exchange.is_none(),
                    "bad" => test.answer.is_none(),
                    _ => true,
                };
                validator_tests.extend(is_case.then_some(ValidatorTest {
                    kind,
                    output,
                    test,
                    is_exact: true,
                }));
            }
        }
        let mut faults = Vec::new();
        for name in listing.names("sample", "interaction") {
            let text = text::clean(&files::read(&listing.files[&format!("{name}.interaction")])?)?.bytes;
            let is_stray = |line: &[u8]| !matches!(line, [] | [b'<' | b'>', ..] | b"---");
            faults.extend(text.split(|&byte| byte == b'\n').position(is_stray).map(|line| {
                format!("data/{name}.interaction: line {} starts with neither < nor >", line + 1)
            }));
        }
        let names = tests.iter().map(|test| test.name.as_str()).collect();
        let scoring =
            GroupReader { metadata, names, settings: &|folder| reader.group_file(folder) }.read()?;
        Ok(Self { tests, scoring, usual: reader.group("secret")?, validator_tests, faults })
    }
}

struct DataReader<'a> {
    listing: &'a Listing,
    metadata: &'a Metadata,
}

impl DataReader<'_> {
    fn tests(&self, folder: &str) -> Result<Vec<TestFiles>> {
        let strays = self
            .listing
            .names(folder, "ans")
            .into_iter()
            .filter(|name| self.listing.file(name, "in").is_none());
        let strays = Vec::from_iter(strays.map(|name| format!("data/{name}.ans")));
        ensure!(strays.is_empty(), "no .in file for {}: add it, or remove the answer", some_of(&strays));
        let mut tests = Vec::new();
        for neighbours in self.listing.names(folder, "in").chunk_by(|a, b| parent(a) == parent(b)) {
            let group = self.group(parent(neighbours[0]))?;
            for name in neighbours {
                tests.push(self.test(name, &group, folder == "sample")?);
            }
        }
        Ok(tests)
    }

    fn test(&self, name: &str, group: &GroupSettings, sample: bool) -> Result<TestFiles> {
        let (file, own) =
            (|ending| self.listing.file(name, ending), self.refine(group.clone(), &format!("{name}.yaml"))?);
        // Only an answer that the statement shows has to be a right output.
        let is_shown =
            sample && self.metadata.exchange.is_none() && file("out").or(file("ans.statement")).is_none();
        Ok(TestFiles {
            name: name.into(),
            input: file("in").unwrap_or_default(),
            answer: file("ans"),
            shown: format!("data/{name}.in"),
            sample,
            answer_kind: if is_shown { AnswerKind::Supplied } else { AnswerKind::Partial },
            validator_args: Some(own.validator_args),
            checker_args: Some(own.checker_args),
            args: Some(own.args),
            files: file("files"),
            recipe: self.listing.recipes.get(name).cloned(),
            solution: self.listing.solutions.get(name).cloned(),
            ..TestFiles::default()
        })
    }

    /// The settings file of a folder of `data/`; null if there is none.
    fn group_file(&self, folder: &str) -> Result<yaml_serde::Value> {
        let Some((name, path)) = group_files(folder).find_map(|name| self.listing.files.get_key_value(&name))
        else {
            return Ok(yaml_serde::Value::Null);
        };
        let parse = |text: String| {
            yaml::parse(&String::from_utf8_lossy(&self.metadata.constants.fill(text.as_bytes())))
        };
        let value = yaml::read_text(path).and_then(parse).with_context(|| format!("data/{name}"))?;
        Ok(if value.is_null() { yaml_serde::Mapping::new().into() } else { value })
    }

    /// What holds in `folder`: for each key, the nearest file that sets it decides.
    fn group(&self, folder: &str) -> Result<GroupSettings> {
        let inherited = match folder {
            "" => GroupSettings {
                checker_args: Arguments::shared(&self.metadata.validator_flags),
                ..GroupSettings::default()
            },
            _ => self.group(parent(folder))?,
        };
        group_files(folder).try_fold(inherited, |group, name| self.refine(group, &name))
    }

    fn refine(&self, group: GroupSettings, name: &str) -> Result<GroupSettings> {
        let Some(path) = self.listing.files.get(name) else { return Ok(group) };
        yaml::read_text(path)
            .and_then(|text| group.refined(&text, self.metadata))
            .with_context(|| format!("data/{name}"))
    }
}

fn parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn group_files(folder: &str) -> impl Iterator<Item = String> {
    GROUP_FILES.into_iter().map(move |name| format!("{folder}/{name}").trim_start_matches('/').to_owned())
}

impl GroupSettings {
    /// With the keys that one file sets.
    pub(super) fn refined(mut self, text: &str, metadata: &Metadata) -> Result<Self> {
        let document = yaml::parse(&String::from_utf8_lossy(&metadata.constants.fill(text.as_bytes())))?;
        let file = Node(&document);
        ensure!(file.get("static_validation_score").is_absent(), unsupported("a static validator"));
        self.args = file.optional("args", Node::words)?.unwrap_or(self.args);
        let either =
            |new, old| Ok::<_, Error>(file.optional(new, arguments)?.or(file.optional(old, arguments)?));
        if let Some(arguments) = either("input_validator_args", "input_validator_flags")? {
            self.validator_args = Arc::new(arguments);
        }
        if let Some(mut arguments) = either("output_validator_args", "output_validator_flags")? {
            arguments.for_all.splice(..0, metadata.validator_flags.iter().cloned());
            self.checker_args = Arc::new(arguments);
        }
        Ok(self)
    }
}

/// Words for every validator, a legacy `{name, flags}`, or a map from names to words.
fn arguments(node: Node) -> Result<Arguments> {
    let mut arguments = Arguments::default();
    if !node.is_map() {
        arguments.for_all = node.words()?;
    } else if let Some(flags) = node.optional("flags", Node::words)? {
        match node.optional("name", Node::text)? {
            Some(name) => arguments.by_name = [(name, flags)].into(),
            None => arguments.for_all = flags,
        }
    } else {
        for (name, words) in node.entries()? {
            arguments.by_name.insert(name, words.words()?);
        }
    }
    Ok(arguments)
}
