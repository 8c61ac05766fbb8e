//! A package's `data/`: its tests, and the settings that each inherits from the folders above it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::groups::GroupReader;
use super::metadata::Metadata;
use super::validator_tests::{ValidatorTest, ValidatorTestKind};
use super::yaml::{self, Node, unsupported};
use crate::error::{Context, Error, Result, ensure};
use crate::files::{entry_named, extension_of, files_under, find_settings, relative};
use crate::formats::test_folder::TestFiles;
use crate::problem::{AnswerKind, Arguments};
use crate::text::some_of;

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
}

impl Data {
    pub fn read(root: &Path, metadata: &Metadata) -> Result<Self> {
        let data = entry_named(root, "data").unwrap_or_else(|| root.join("data"));
        let reader = DataReader { data: &data, metadata };
        let mut tests = reader.tests("sample")?;
        tests.append(&mut reader.tests("secret")?);
        let unanswered: Vec<&str> = tests
            .iter()
            .filter(|test| test.answer.is_none() && metadata.exchange.is_none())
            .map(|test| &*test.shown)
            .collect();
        ensure!(
            unanswered.is_empty(),
            "no .ans file for {}; in a package every test needs one",
            some_of(&unanswered)
        );
        let mut validator_tests = Vec::new();
        for (folder, kind) in ValidatorTestKind::FOLDERS {
            for test in reader.tests(folder)? {
                validator_tests.push(ValidatorTest { kind, output: beside(&test.input, "out"), test });
            }
        }
        let names = tests.iter().map(|test| test.name.as_str()).collect();
        let scoring =
            GroupReader { metadata, names, settings: &|folder| reader.group_file(folder) }.read()?;
        Ok(Self { tests, scoring, usual: reader.group(&data.join("secret"))?, validator_tests })
    }
}

struct DataReader<'a> {
    data: &'a Path,
    metadata: &'a Metadata,
}

impl DataReader<'_> {
    /// The tests under one folder of `data/`, in the order of the specification: by their names' bytes.
    fn tests(&self, folder: &str) -> Result<Vec<TestFiles>> {
        let Some(top) = entry_named(self.data, folder) else {
            return Ok(Vec::new());
        };
        let mut files = files_under(&top, |folder| extension_of(folder) != "files")?;
        files.retain(|path| {
            !path.iter().skip(top.iter().count()).any(|name| name.as_encoded_bytes().starts_with(b"-"))
        });
        files.sort_by_cached_key(|path| path.with_extension(""));

        let is_stray = |path: &&PathBuf| extension_of(path) == "ans" && beside(path, "in").is_none();
        let strays: Vec<String> = files.iter().filter(is_stray).map(|path| self.shown(path)).collect();
        ensure!(strays.is_empty(), "no .in file for {}: add it, or remove the answer", some_of(&strays));
        files.retain(|path| extension_of(path) == "in");
        let mut tests = Vec::new();
        for neighbours in files.chunk_by(|a, b| a.parent() == b.parent()) {
            let group = self.group(neighbours[0].parent().unwrap_or(&top))?;
            for input in neighbours {
                tests.push(self.test(input, &group, folder == "sample")?);
            }
        }
        Ok(tests)
    }

    fn test(&self, input: &Path, group: &GroupSettings, sample: bool) -> Result<TestFiles> {
        let has = |ending| input.with_extension(ending).exists();
        let own =
            self.refine(group.clone(), &input.with_extension(if has("yml") { "yml" } else { "yaml" }))?;
        // Only an answer that the statement shows has to be a right output.
        let is_shown = sample && self.metadata.exchange.is_none() && !has("out") && !has("ans.statement");
        Ok(TestFiles {
            name: relative(self.data, &input.with_extension("")),
            input: input.to_owned(),
            answer: beside(input, "ans"),
            shown: self.shown(input),
            sample,
            answer_kind: if is_shown { AnswerKind::Supplied } else { AnswerKind::Partial },
            validator_args: Some(own.validator_args),
            checker_args: Some(own.checker_args),
            args: Some(own.args),
            files: has("files").then(|| input.with_extension("files")),
            ..TestFiles::default()
        })
    }

    /// The settings file of a folder of `data/`; null if there is none.
    fn group_file(&self, folder: &str) -> Result<yaml_serde::Value> {
        let Some(path) = GROUP_FILES
            .iter()
            .find_map(|name| find_settings(&self.data.join(folder).join(name)).transpose())
            .transpose()?
        else {
            return Ok(yaml_serde::Value::Null);
        };
        let parse = |text: String| {
            yaml::parse(&String::from_utf8_lossy(&self.metadata.constants.fill(text.as_bytes())))
        };
        let value = yaml::read_text(&path).and_then(parse).with_context(|| self.shown(&path))?;
        Ok(if value.is_null() { yaml_serde::Mapping::new().into() } else { value })
    }

    /// What holds in `folder`: for each key, the nearest file that sets it decides.
    fn group(&self, folder: &Path) -> Result<GroupSettings> {
        let inherited = match folder.parent() {
            Some(parent) if folder != self.data => self.group(parent)?,
            _ => {
                let flags =
                    Arguments { for_all: self.metadata.validator_flags.clone(), ..Arguments::default() };
                GroupSettings { checker_args: Arc::new(flags), ..GroupSettings::default() }
            }
        };
        GROUP_FILES.iter().try_fold(inherited, |group, name| match find_settings(&folder.join(name))? {
            Some(path) => self.refine(group, &path),
            None => Ok(group),
        })
    }

    fn refine(&self, group: GroupSettings, path: &Path) -> Result<GroupSettings> {
        if !path.is_file() {
            return Ok(group);
        }
        yaml::read_text(path)
            .and_then(|text| group.refined(&text, self.metadata))
            .with_context(|| self.shown(path))
    }

    fn shown(&self, path: &Path) -> String {
        format!("data/{}", relative(self.data, path))
    }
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

/// The file of the same base name with another ending, in lower or upper case.
fn beside(path: &Path, ending: &str) -> Option<PathBuf> {
    [ending, &ending.to_uppercase()]
        .into_iter()
        .map(|ending| path.with_extension(ending))
        .find(|path| path.is_file())
}
