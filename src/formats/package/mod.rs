//! ICPC problem packages, in the `legacy` and `2025-09` formats. Polygon's and CMS's are read into the same type.

mod constants;
mod data;
mod examples;
mod expectation;
mod flags;
mod generators;
mod groups;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod listing;
mod metadata;
mod programs;
mod validator_tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::settings::Settings;
use super::test_folder::TestFiles;
use super::yaml::{Node, unsupported};
use crate::error::{Context, Result, ensure};
use crate::exec::Limits;
use crate::files::{NamedFiles, entries, entry_named, extension_of, find_settings};
use crate::problem::{ExtraFiles, Extras, Protocol, Recipe};
use crate::program::Source;
use crate::text::{self, Comparison};
use data::{Data, GroupSettings};
use listing::Listing;
use metadata::{Metadata, Version};

pub use examples::ExampleSubmission;
pub use expectation::{PackageVerdict, VerdictRule};
pub use flags::default_validator;
pub use metadata::Timing;
pub use programs::PackagePrograms;
pub use validator_tests::{ValidatorTest, ValidatorTestKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PackageFormat {
    Legacy,
    Modern,
    Polygon,
    Cms,
}

impl PackageFormat {
    /// How its own programs are called.
    pub fn protocol(self) -> Protocol {
        match self {
            Self::Legacy | Self::Modern => Protocol::Package,
            Self::Polygon => Protocol::Testlib,
            Self::Cms => Protocol::Cms,
        }
    }
}

/// A package as it was read. Nothing in it has been compiled.
#[derive(Debug, Clone)]
pub struct Package {
    pub format: PackageFormat,
    /// The files of its statement, where it has no folder of them as an ICPC package does.
    pub statement: NamedFiles,
    /// The files of `data/` that hold settings or are only shown, by their paths there.
    pub data_files: Vec<(String, PathBuf)>,
    /// What is wrong with its files, besides what a program must be run for. Safe to print.
    pub faults: Vec<String>,
    pub(in crate::formats) unchecked: Vec<String>,
    pub(in crate::formats) recipes: Vec<Recipe>,
    pub(in crate::formats) forbids_writing: bool,
    pub(in crate::formats) interactor: Option<Source>,
    pub(in crate::formats) examples: Vec<ExampleSubmission>,
    pub timing: Timing,
    /// Its limits.
    pub(super) settings: Settings,
    pub(super) yaml: yaml_serde::Value,
    pub(in crate::formats) comparison: Comparison,
    pub(in crate::formats) tests: Vec<TestFiles>,
    pub validators: Vec<Source>,
    pub(in crate::formats) checkers: Vec<Source>,
    pub(in crate::formats) exchange: Option<crate::problem::Exchange>,
    pub(in crate::formats) scoring: Option<crate::problem::Scoring>,
    pub(in crate::formats) grader: Option<Source>,
    /// The settings of `data/secret`, which new tests get too.
    pub(in crate::formats) usual: GroupSettings,
    pub(in crate::formats) extra_files: ExtraFiles,
    /// Its programs may be copies, which last as long as this.
    _programs: PackagePrograms,
    pub validator_tests: Vec<ValidatorTest>,
    validation_time: Duration,
    validation_memory: u64,
}

impl Package {
    /// One with nothing in it yet, for another format's reader to fill.
    pub(in crate::formats) fn empty(root: &Path, format: PackageFormat) -> Self {
        Self {
            format,
            statement: Vec::new(),
            data_files: Vec::new(),
            faults: Vec::new(),
            unchecked: Vec::new(),
            recipes: Vec::new(),
            forbids_writing: false,
            interactor: None,
            examples: Vec::new(),
            timing: Timing::UNSTATED,
            settings: Settings::default(),
            yaml: yaml_serde::Value::Null,
            comparison: text::Mode::Tokens.into(),
            tests: Vec::new(),
            validators: Vec::new(),
            checkers: Vec::new(),
            exchange: None,
            scoring: None,
            grader: None,
            usual: GroupSettings::default(),
            extra_files: ExtraFiles::default(),
            _programs: PackagePrograms::new(root, Default::default()),
            validator_tests: Vec::new(),
            validation_time: Duration::ZERO,
            validation_memory: 0,
        }
    }

    /// The output validator's flags that `problem.yaml` gives.
    pub fn yaml_flags(&self) -> Vec<String> {
        Node(&self.yaml).get("validator_flags").words().unwrap_or_default()
    }

    /// The pipes, in the order in which a manager of CMS's takes them.
    pub fn manager_args(&self) -> &[String] {
        &self.usual.checker_args.for_all
    }

    /// The `submissions/` of a folder that is no package.
    pub fn examples_in(root: &Path, notes: &mut Vec<String>) -> Result<Vec<ExampleSubmission>> {
        let mut programs = PackagePrograms::new(root, Default::default());
        programs.takes_any_name = true;
        examples::read(&mut programs, Version::Legacy, notes)
    }

    /// A legacy package may leave out `problem.yaml`, and is then known by its folders.
    pub(in crate::formats) fn is_at(folder: &Path) -> Result<bool> {
        let has_settings = |name| find_settings(&folder.join(name)).map(|found| found.is_some());
        let has = |name| entry_named(folder, name).is_some();
        let telling =
            ["problem_statement", "input_validators", "input_format_validators", "output_validators"];
        Ok(has_settings(metadata::FILE)?
            || has_settings(metadata::DOMJUDGE_FILE)?
            || (has("data/secret") && telling.into_iter().any(has)))
    }

    pub(in crate::formats) fn read(root: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let metadata = Metadata::read(root, notes)?;
        let has_static_validator =
            entries(&root.join("static_validator")).is_ok_and(|files| !files.is_empty());
        ensure!(!has_static_validator, unsupported("a static validator (static_validator/)"));
        let mut package_programs = PackagePrograms::new(root, metadata.constants.clone());
        let mut checkers = package_programs.output_validators(metadata.validation, notes)?;
        let mut listing = Listing::on_disk(root, notes)?;
        generators::add(&mut listing, &mut package_programs, &metadata).context(generators::FILE)?;
        let Data { mut tests, scoring, usual, validator_tests, faults } = Data::read(&listing, &metadata)?;
        let mut comparison = default_validator(&[])?;
        if checkers.is_empty() {
            comparison = default_validator(&usual.checker_args.for_all)?;
            for test in &mut tests {
                let flags = test.checker_args.as_ref().map_or(&[][..], |flags| &flags.for_all);
                test.comparison = Some(default_validator(flags).with_context(|| test.shown.clone())?);
                flags::ensure_one_tolerance(&flags[metadata.validator_flags.len().min(flags.len())..])
                    .with_context(|| test.shown.clone())?;
            }
            flags::ensure_one_tolerance(&metadata.validator_flags)?;
        }
        ensure!(
            metadata.exchange.is_none() || checkers.len() == 1,
            "an interactive or multi-pass problem needs exactly one output validator"
        );
        let examples = examples::read(&mut package_programs, metadata.version, notes)?;
        // BAPCtools takes an accepted submission where none is named.
        let usual_solution = examples
            .iter()
            .filter(|example| example.expectation.is_accepted())
            .min_by_key(|example| !example.name.contains(".c"));
        for test in tests.iter_mut().filter(|test| metadata.exchange.is_none() && test.solution.is_none()) {
            test.solution = usual_solution
                .filter(|_| listing.needs_answer.contains(&test.name))
                .map(|example| example.source.clone());
        }
        let folders = ["answer_validators", "data/invalid_answer", "data/invalid_answers"]
            .into_iter()
            .filter(|name| root.join(name).is_dir())
            .map(|name| format!("{name}/"));
        let keys = ["languages", "libraries"]
            .into_iter()
            .filter(|key| metadata.yaml[*key].as_str() != Some("all") && !metadata.yaml[*key].is_null())
            .map(|key| format!("`{key}` in problem.yaml"));
        Ok(Self {
            validators: package_programs.input_validators()?,
            extra_files: ExtraFiles::new(
                package_programs.included()?,
                Arc::new(Extras { args: usual.args.clone(), files: Vec::new() }),
            ),
            grader: package_programs
                .programs_in("graders")?
                .first()
                .map(|path| package_programs.source(path))
                .transpose()?,
            unchecked: folders.chain(keys).chain(package_programs.unchecked.clone()).collect(),
            recipes: listing
                .recipes
                .iter()
                .filter(|(name, _)| name.starts_with("secret/"))
                .map(|(_, recipe)| recipe.clone())
                .collect(),
            interactor: metadata.exchange.and_then(|_| checkers.pop()),
            forbids_writing: metadata.version == Version::Modern
                && metadata.yaml["allow_file_writing"].as_bool() != Some(true),
            data_files: listing
                .files
                .into_iter()
                .filter(|(name, _)| {
                    ["yaml", "interaction", "statement", "download"]
                        .contains(&extension_of(name.as_ref()).as_str())
                })
                .collect(),
            exchange: metadata.exchange,
            timing: metadata.timing,
            settings: metadata.settings,
            yaml: metadata.yaml,
            validation_time: metadata.validation_time,
            validation_memory: metadata.validation_memory,
            examples,
            faults,
            scoring,
            comparison,
            tests,
            checkers,
            usual,
            _programs: package_programs,
            validator_tests,
            ..Self::empty(
                root,
                if metadata.version == Version::Legacy {
                    PackageFormat::Legacy
                } else {
                    PackageFormat::Modern
                },
            )
        })
    }

    /// What the package asks for its validators is the least that they may be given.
    pub(in crate::formats) fn validator_limits(&self, usual: Limits) -> Limits {
        Limits {
            cpu: usual.cpu.max(self.validation_time),
            memory_bytes: usual.memory_bytes.max(self.validation_memory),
            ..usual
        }
    }
}

#[cfg(test)]
mod tests;
