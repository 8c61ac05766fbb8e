//! A problem as any format describes it, before anything is compiled.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry, include_dir};

use super::package::ExampleSubmission;
use super::package::Timing;
use super::package::{Package, PackageFormat};
use super::settings::Settings;
use super::test_folder::{Omissions, TestFiles};
use crate::builtin::common::Builtin;
use crate::error::{Result, Role, ensure};
use crate::files::{Folder, is_system_file, relative};
use crate::problem::{Arguments, ExtraFiles, InputFormat, PlainText, Recipe, Test};
use crate::program::{Builder, Source};
use crate::text::{Comparison, Mode};

/// The built-in problems as packages, so that they can be exported without a checkout.
static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/reference");

/// [`Description::build`] makes it ready to judge with.
#[derive(Clone)]
pub struct Description {
    pub name: String,
    pub(super) builtin: Option<&'static dyn Builtin>,
    /// Where its files are; for a zip, where they were unpacked.
    pub folder: Option<PathBuf>,
    pub package: Option<Package>,
    /// The programs that come with it, of which a verdict is expected.
    pub examples: Vec<ExampleSubmission>,
    /// The commands that make its tests.
    pub(super) recipes: Vec<Recipe>,
    /// The parts that are read but not checked. Safe to print.
    pub unchecked: Vec<String>,
    pub spec: Option<Arc<crate::problem::SpecFile>>,
    pub statement: Option<Arc<StatementFile>>,
    /// Where the spec is only a draft: the statement's promises that it leaves out.
    pub(super) unexpressed: Option<Vec<String>>,
    pub(super) several_answers: Option<crate::statement::SeveralAnswers>,
    pub helpers: HelperSources,
    /// It counts only where there is an interactor.
    pub exchange: crate::problem::Exchange,
    /// Where its format says.
    pub(super) interactor_protocol: Option<crate::problem::Protocol>,
    /// Where its format has groups. `[[subtask]]` tables take its place.
    pub(super) scoring: Option<crate::problem::Scoring>,
    /// The supplied tests, which are read when it is built.
    pub tests: Vec<TestFiles>,
    pub omissions: Omissions,
    /// The flags, over the folder's settings, over a package's own.
    pub settings: Settings,
    pub comparison: Comparison,
    /// `--tests` stands in for a built-in problem's own tests.
    pub(super) has_own_tests: bool,
    /// It stands in for the generated suite too, unless `--gen` is given with it.
    pub(super) has_generated_suite: bool,
    /// The roles that a package fills with its own programs.
    pub(super) package_roles: Vec<Role>,
    pub(super) notes: Vec<String>,
    /// The folders that its files are in. An unpacked zip lasts as long as these.
    pub(super) folders: Vec<Arc<Folder>>,
}

pub struct StatementFile {
    /// Safe to print.
    pub name: String,
    pub statement: crate::statement::Statement,
}

/// A problem's helper programs. A built-in problem fills the other roles itself.
#[derive(Debug, Clone, Default)]
pub struct HelperSources {
    pub generator: Option<Source>,
    pub reference: Option<Source>,
    /// Only a package has several.
    pub validators: Vec<Source>,
    pub checkers: Vec<Source>,
    /// Also a multi-pass problem's output validator.
    pub interactor: Option<Source>,
    pub grader: Option<Source>,
}

impl Description {
    pub(super) fn named(name: &str, mode: Mode, settings: Settings) -> Self {
        Self {
            name: name.to_owned(),
            builtin: None,
            folder: None,
            package: None,
            examples: Vec::new(),
            recipes: Vec::new(),
            unchecked: Vec::new(),
            spec: None,
            statement: None,
            unexpressed: None,
            several_answers: None,
            helpers: HelperSources::default(),
            exchange: crate::problem::Exchange { is_interactive: true, passes: 1 },
            interactor_protocol: None,
            scoring: None,
            tests: Vec::new(),
            omissions: Omissions::default(),
            settings,
            comparison: mode.into(),
            has_own_tests: true,
            has_generated_suite: true,
            package_roles: Vec::new(),
            notes: Vec::new(),
            folders: Vec::new(),
        }
    }

    pub(super) fn set_helper(&mut self, role: Role, source: Source) {
        self.package_roles.retain(|&own| own != role);
        match role {
            Role::Generator => self.helpers.generator = Some(source),
            Role::Reference => self.helpers.reference = Some(source),
            Role::Validator => self.helpers.validators = vec![source],
            Role::Checker => self.helpers.checkers = vec![source],
            Role::Interactor => (self.helpers.interactor, self.interactor_protocol) = (Some(source), None),
            Role::Grader => self.helpers.grader = Some(source),
        }
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = (Role, &Source)> {
        let helpers = &self.helpers;
        let lists = [
            (Role::Generator, helpers.generator.as_slice()),
            (Role::Reference, helpers.reference.as_slice()),
            (Role::Validator, &helpers.validators),
            (Role::Checker, &helpers.checkers),
            (Role::Interactor, helpers.interactor.as_slice()),
            (Role::Grader, helpers.grader.as_slice()),
        ];
        lists.into_iter().flat_map(|(role, sources)| sources.iter().map(move |source| (role, source)))
    }

    /// A package's right solutions, one of which becomes the reference when a new test needs an answer.
    pub(super) fn accepted(&self) -> impl Iterator<Item = &Source> {
        self.examples
            .iter()
            .filter(|example| example.expectation.is_accepted())
            .map(|example| &example.source)
    }

    pub fn format(&self) -> &'static dyn InputFormat {
        self.builtin.map_or(&PlainText, |builtin| builtin)
    }

    pub fn can_generate(&self) -> bool {
        self.builtin.is_some()
            || self.helpers.generator.is_some()
            || self.spec.is_some()
            || self.recipes.iter().any(Recipe::can_vary)
    }

    /// Leaves out the validators that cannot be run here, and says so.
    pub fn skip_missing_languages(&mut self, builder: &Builder) {
        let is_packaged = self.is_packaged(Role::Validator);
        self.helpers.validators.retain(|source| {
            let Some(error) = builder.installed_language(source).err().filter(|_| is_packaged) else {
                return true;
            };
            self.notes.push(format!("{source} is not run: {error}"));
            self.unchecked.push(source.to_string());
            false
        });
    }

    /// Those that can be built here, and the name of each other one with the reason.
    pub fn runnable_examples(&self, builder: &Builder) -> (Vec<ExampleSubmission>, Vec<(String, String)>) {
        let (mut examples, mut skipped, extra_files) =
            (self.examples.clone(), Vec::new(), self.extra_files());
        examples.retain(|ExampleSubmission { source, .. }| {
            let fit = |language: String| {
                ensure!(
                    language != "executable" || self.package.is_none(),
                    "a package's submission must be a source"
                );
                extra_files.complete(source, builder)
            };
            let unfit = builder.installed_language(source).and_then(fit).err();
            unfit.map(|error| skipped.push((source.to_string(), error.to_string()))).is_none()
        });
        (examples, skipped)
    }

    /// For a command that needs only new tests.
    pub fn forget_unmade_tests(&mut self) {
        self.tests.retain(|test| test.recipe.is_none());
        self.tests.iter_mut().for_each(|test| test.solution = None);
    }

    pub fn package_format(&self) -> Option<PackageFormat> {
        self.package.as_ref().map(|package| package.format)
    }

    pub fn is_icpc_package(&self) -> bool {
        matches!(self.package_format(), Some(PackageFormat::Legacy | PackageFormat::Modern))
    }

    pub fn timing(&self) -> Timing {
        self.package.as_ref().map_or(Timing::UNSTATED, |package| package.timing)
    }

    /// Whether the time limit follows from its accepted submissions.
    pub fn derives_time_limit(&self) -> bool {
        self.package.is_some() && self.settings.time_limit.is_none()
    }

    /// Whether the programs that fill `role` are a package's own.
    pub fn is_packaged(&self, role: Role) -> bool {
        self.package_roles.contains(&role)
    }

    /// What a package gives to solutions besides their standard input.
    pub fn extra_files(&self) -> ExtraFiles {
        self.package.as_ref().map(|package| package.extra_files.clone()).unwrap_or_default()
    }

    /// What the programs that fill `role` are given on `test`. Only a package's own get anything.
    pub fn arguments_on(&self, test: &Test, role: Role) -> Arguments {
        let Some(package) = self.package.as_ref().filter(|_| self.is_packaged(role)) else {
            return Arguments::default();
        };
        let (own, usual) = match role {
            Role::Validator => (&test.validator_args, &package.usual.validator_args),
            _ => (&test.checker_args, &package.usual.checker_args),
        };
        Arguments::clone(own.as_ref().unwrap_or(usual))
    }

    /// The files that hold answers, or may.
    pub fn answer_files(&self) -> Vec<PathBuf> {
        let answers = self.tests.iter().filter_map(|test| test.answer.clone());
        answers.chain(self.omissions.files.iter().cloned()).collect()
    }

    /// The files and folders of its own programs, which no submission may use.
    pub fn program_paths(&self) -> Vec<&Path> {
        self.sources().map(|(_, source)| source).chain(self.accepted()).filter_map(Source::path).collect()
    }

    /// The file or folder of that name in the problem's own folder, if there is one.
    pub fn own_file(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(name)).filter(|path| path.exists())
    }

    /// The files at `name` in the package that ships with a built-in problem, by their paths in it.
    pub fn bundled_files(&self, name: &str) -> Vec<(String, &'static [u8])> {
        let top = self.builtin.and_then(|builtin| BUNDLED.get_entry(format!("{}/{name}", builtin.name())));
        let (mut entries, mut files) = (Vec::from_iter(top), Vec::new());
        while let Some(entry) = entries.pop() {
            match entry {
                _ if entry.path().iter().any(is_system_file) => {}
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) => {
                    files.push((relative(Path::new(&self.name), file.path()), file.contents()))
                }
            }
        }
        files
    }

    /// Its `problem.yaml`, with the title and credits that its settings give; null if it has none of them.
    pub fn problem_yaml(&self) -> Result<yaml_serde::Value> {
        let mut yaml = match (&self.package, self.bundled_files("problem.yaml").pop()) {
            (Some(package), _) => package.yaml.clone(),
            (None, bundled) => yaml_serde::from_slice(bundled.map_or(b"null", |(_, bytes)| bytes))?,
        };
        for (key, value) in [
            ("name", &self.settings.name),
            ("author", &self.settings.author),
            ("source", &self.settings.source),
        ] {
            value.iter().for_each(|value| yaml[key] = value.as_str().into());
        }
        Ok(yaml)
    }
}
