//! ICPC problem packages, in the `legacy` and `2025-09` formats.

mod constants;
mod data;
mod examples;
mod expectation;
mod flags;
mod groups;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod metadata;
mod programs;
mod validator_tests;
mod yaml;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::settings::Settings;
use super::test_folder::TestFiles;
use crate::error::{Context, Result, ensure};
use crate::exec::{Executor, Limits};
use crate::files::{entries, entry_named, find_settings};
use crate::problem::{ExtraFiles, Extras, Problem};
use crate::program::Source;
use crate::text::{self, Comparison};
use data::{Data, GroupSettings};
use metadata::Metadata;
use yaml::unsupported;

pub use examples::ExampleSubmission;
pub use expectation::PackageVerdict;
pub use flags::default_validator;
pub use metadata::Timing;
pub use programs::PackagePrograms;

/// A package as it was read. Nothing in it has been compiled.
#[derive(Debug, Clone)]
pub struct Package {
    /// The programs under `submissions/`.
    pub examples: Vec<ExampleSubmission>,
    pub timing: Timing,
    /// Its limits.
    pub(super) settings: Settings,
    pub(super) yaml: yaml_serde::Value,
    pub(in crate::formats) comparison: Comparison,
    pub(in crate::formats) tests: Vec<TestFiles>,
    pub(in crate::formats) validators: Vec<Source>,
    pub(in crate::formats) checkers: Vec<Source>,
    pub(in crate::formats) exchange: Option<crate::problem::Exchange>,
    pub(in crate::formats) scoring: Option<crate::problem::Scoring>,
    pub(in crate::formats) grader: Option<Source>,
    /// The settings of `data/secret`, which new tests get too.
    pub(in crate::formats) usual: GroupSettings,
    pub(in crate::formats) extra_files: ExtraFiles,
    /// Its programs may be copies, which last as long as this.
    _programs: PackagePrograms,
    validator_tests: Vec<validator_tests::ValidatorTest>,
    validation_time: Duration,
    validation_memory: u64,
}

impl Package {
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
        let checkers = package_programs.output_validators(metadata.validation, notes)?;
        let Data { mut tests, scoring, usual, validator_tests } = Data::read(root, &metadata)?;
        let mut comparison = default_validator(&[])?;
        if checkers.is_empty() {
            comparison = default_validator(&usual.checker_args.for_all)?;
            for test in &mut tests {
                let flags = test.checker_args.as_ref().map_or(&[][..], |flags| &flags.for_all);
                test.comparison = Some(default_validator(flags).with_context(|| test.shown.clone())?);
            }
        }
        Ok(Self {
            validators: package_programs.input_validators(notes)?,
            examples: examples::read(&mut package_programs, metadata.version, notes)?,
            extra_files: ExtraFiles::new(
                package_programs.included()?,
                Arc::new(Extras { args: usual.args.clone(), files: Vec::new() }),
            ),
            grader: package_programs
                .programs_in("graders")?
                .first()
                .map(|path| package_programs.source(path))
                .transpose()?,
            exchange: metadata.exchange,
            scoring,
            timing: metadata.timing,
            settings: metadata.settings,
            yaml: metadata.yaml,
            validation_time: metadata.validation_time,
            validation_memory: metadata.validation_memory,
            comparison,
            tests,
            checkers,
            usual,
            _programs: package_programs,
            validator_tests,
        })
    }

    /// What the validators get wrong about the package's invalid inputs and its valid and invalid outputs, one
    /// line each.
    pub fn try_validators(&self, problem: &Problem, executor: &mut Executor) -> Result<Vec<String>> {
        let mut complaints = Vec::new();
        for case in &self.validator_tests {
            let shown = text::escape_line(&case.test.shown);
            let complaint = case.run(problem, executor).with_context(|| shown.clone())?;
            complaints.extend(complaint.map(|complaint| format!("{shown}: {complaint}")));
        }
        Ok(complaints)
    }

    /// The examples that must pass every test.
    pub(in crate::formats) fn accepted(&self) -> impl Iterator<Item = &ExampleSubmission> {
        self.examples.iter().filter(|example| example.expectation.is_accepted())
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
