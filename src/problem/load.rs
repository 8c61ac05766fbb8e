//! Reading a problem: finding its parts, tests and settings, before anything is compiled.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::builtin::{self, Builtin};
use super::outside::{self, Folder, Omissions, Package, TestFiles};
use super::request::{CompareOverride, mebibytes, seconds};
use super::{Config, Protocol, Request, Role};
use crate::exec::Limits;
use crate::program::Source;
use crate::text::{self, Comparison, Mode};

/// The largest `{size}`, which a cubic brute force survives even in Python.
const DEFAULT_MAX_SIZE: usize = 100;
/// The largest that fits the 64-bit integers of generators.
const LARGEST_SIZE: usize = 1_000_000_000_000_000_000;

/// A problem as it was found. [`Description::build`] makes it ready to judge with.
#[derive(Clone)]
pub struct Description {
    pub name: String,
    pub builtin: Option<&'static dyn Builtin>,
    /// Where its files are; for a zip, where they were unpacked.
    pub folder: Option<PathBuf>,
    pub package: Option<Package>,
    pub parts: HelperSources,
    /// The supplied tests, which are read when it is built.
    pub tests: Vec<TestFiles>,
    pub omissions: Omissions,
    /// The settings of its folder.
    pub config: Config,
    pub limits: Limits,
    pub comparison: Comparison,
    pub(super) settings: Settings,
    pub(super) notes: Vec<String>,
    /// The folders that its files are in. An unpacked zip lasts as long as these.
    pub(super) folders: Vec<Arc<Folder>>,
}

/// The outside programs of a problem. A built-in problem plays the other roles itself.
#[derive(Debug, Clone, Default)]
pub struct HelperSources {
    pub generator: Option<Source>,
    pub reference: Option<Source>,
    /// Only a package has several.
    pub validators: Vec<Source>,
    pub checkers: Vec<Source>,
}

/// The flags and `countercase.toml` together, as far as building needs them.
#[derive(Debug, Clone, Default)]
pub(super) struct Settings {
    pub strictness: CompareOverride,
    pub checker_protocol: Option<Protocol>,
    pub partial_answers: bool,
    pub part_time_limit: Option<Duration>,
    pub raw: bool,
    pub is_output_limit_stated: bool,
    pub tests_replaced: bool,
    /// `--tests` stands in for the generated suite too, unless `--gen` is given with it.
    pub has_generated_suite: bool,
    pub max_size: usize,
    /// The roles that a package plays with its own programs.
    pub package_roles: Vec<Role>,
}

impl Description {
    /// Finds the problem and its settings.
    pub fn read(request: &Request) -> Result<Self> {
        if let Some(builtin) = find_builtin(&request.problem) {
            let mut description = Self::named(builtin.name().to_owned(), Mode::Lines);
            if Path::new(&request.problem).is_dir() {
                let name = builtin.name();
                description.notes.push(format!("{name} is the built-in problem; the folder is ./{name}"));
            }
            description.builtin = Some(builtin);
            return description.adjust(request, &Config::default());
        }
        let path = Path::new(if request.problem.is_empty() { "." } else { &request.problem });
        ensure!(path.is_dir() || Folder::is_archive(path), unknown_problem(path));
        let folder = Arc::new(Folder::open(path)?);
        let mut config = Config::load(folder.path())?;
        if Folder::is_archive(path) {
            // The unpacked copy is removed, and saved failures would go with it.
            config.out = config.out.map(|out| out.strip_prefix(folder.path()).unwrap_or(&out).to_owned());
        }
        let config = &config;
        let mut description = Self::named(folder.name().to_owned(), Mode::Tokens);
        description.folder = Some(folder.path().to_owned());
        description.folders.push(Arc::clone(&folder));
        if Package::is_at(folder.path())? {
            description.read_package(folder.path()).with_context(|| path.display().to_string())?;
        } else {
            description.read_folder(folder.path(), request, config)?;
        }
        description.adjust(request, config)
    }

    fn named(name: String, mode: Mode) -> Self {
        Self {
            name,
            builtin: None,
            folder: None,
            package: None,
            parts: HelperSources::default(),
            tests: Vec::new(),
            omissions: Omissions::default(),
            config: Config::default(),
            limits: Limits::default(),
            comparison: mode.into(),
            settings: Settings::default(),
            notes: Vec::new(),
            folders: Vec::new(),
        }
    }

    fn read_package(&mut self, folder: &Path) -> Result<()> {
        let package = Package::read(folder, &mut self.notes)?;
        self.limits = package.limits;
        self.settings.is_output_limit_stated = package.is_output_limit_stated;
        self.comparison = package.comparison;
        self.parts.validators.clone_from(&package.validators);
        self.parts.checkers.clone_from(&package.checkers);
        self.settings.package_roles = vec![Role::Validator, Role::Checker];
        self.tests.clone_from(&package.tests);
        self.package = Some(package);
        Ok(())
    }

    fn read_folder(&mut self, folder: &Path, request: &Request, config: &Config) -> Result<()> {
        let by_name = outside::HelpersByName::in_folder(folder, &request.submissions)?;
        let mut found = Vec::new();
        for role in ROLES.into_iter().filter(|&role| named_helper(role, request, config).is_none()) {
            if let Some(path) = by_name.find(role, &mut self.notes)? {
                found.push(format!("{} as the {role}", text::escape_line(path.display().to_string())));
                self.set_helper(role, Source::file(&path)?);
            }
        }
        // Someone who names parts on the command line may not expect others to join them.
        if !found.is_empty()
            && ROLES.iter().any(|&role| named_helper(role, request, &Config::default()).is_some())
        {
            self.notes.push(format!("found by name: {}", found.join(", ")));
        }
        // `stress sol` is run in any folder, however large, and needs no tests but new ones.
        let is_named = !request.problem.is_empty();
        if request.tests.is_none() && config.tests.is_none() && is_named {
            let outs = Vec::from_iter(request.out.iter().chain(&config.out).cloned());
            (self.tests, self.omissions) = outside::find_tests(folder, &request.submissions, &outs)?;
            if self.parts.generator.is_some() || named_helper(Role::Generator, request, config).is_some() {
                self.leave_out_scratch(|_| true);
            }
        }
        Ok(())
    }

    /// Applies the flags and, where there is none, the folder's settings.
    fn adjust(mut self, request: &Request, config: &Config) -> Result<Self> {
        for role in ROLES {
            if let Some((text, base)) = named_helper(role, request, config) {
                self.set_helper(role, Source::parse(text, base).with_context(|| format!("the {role}"))?);
            }
        }
        self.adjust_limits(request, config)?;
        // A tolerance in the file must not stand in the way of `--compare exact`.
        let filed_tolerance = config.tolerance.filter(|_| request.compare != Some(Mode::Exact));
        let strictness =
            CompareOverride::new(request.compare.or(config.compare), request.tolerance.or(filed_tolerance))?;
        self.comparison = strictness.applied_to(self.comparison);
        if strictness != CompareOverride::default() && !self.parts.checkers.is_empty() {
            self.notes.push("the checker alone decides; --compare and --tolerance have no effect".to_owned());
        }
        let max_size = request.max_size.or(config.max_size).unwrap_or(DEFAULT_MAX_SIZE);
        ensure!((1..=LARGEST_SIZE).contains(&max_size), "--max-size must be from 1 to 10^18");
        self.config = config.clone();
        self.settings = Settings {
            strictness,
            checker_protocol: request.checker_protocol.or(config.checker_protocol),
            partial_answers: config.partial_answers,
            part_time_limit: request.part_time_limit.or(config.part_time_limit),
            max_size,
            is_output_limit_stated: self.settings.is_output_limit_stated
                || request.output_limit_mib.or(config.output_limit).is_some(),
            raw: request.raw || config.raw,
            tests_replaced: request.tests.is_some(),
            has_generated_suite: request.tests.is_none() || request.generator.is_some(),
            package_roles: self.settings.package_roles,
        };
        match request.tests.as_ref().or(config.tests.as_ref()) {
            Some(path) => self.replace_tests(path, &request.submissions)?,
            None => self.settle_unanswered(),
        }
        Ok(self)
    }

    fn adjust_limits(&mut self, request: &Request, config: &Config) -> Result<()> {
        if let Some(limit) = request.time_limit.or(config.time_limit) {
            self.limits.cpu = seconds(limit.as_secs_f64()).context("--time-limit")?;
            if let Some(package) = &mut self.package {
                package.timing.stated = Some(limit);
            }
        }
        if let Some(limit) = request.part_time_limit {
            seconds(limit.as_secs_f64()).context("--part-time-limit")?;
        }
        if let Some(limit) = request.memory_limit_mib.or(config.memory_limit) {
            self.limits.memory_bytes = mebibytes(limit).context("--memory-limit")?;
        }
        if let Some(limit) = request.output_limit_mib.or(config.output_limit) {
            self.limits.output_bytes = mebibytes(limit).context("--output-limit")?;
        }
        Ok(())
    }

    fn set_helper(&mut self, role: Role, source: Source) {
        self.settings.package_roles.retain(|&own| own != role);
        match role {
            Role::Generator => self.parts.generator = Some(source),
            Role::Reference => self.parts.reference = Some(source),
            Role::Validator => self.parts.validators = vec![source],
            Role::Checker => self.parts.checkers = vec![source],
        }
    }

    fn replace_tests(&mut self, path: &Path, submissions: &[PathBuf]) -> Result<()> {
        if path.is_file() && !Folder::is_archive(path) {
            (self.tests, self.omissions) = outside::single_test(path)?;
        } else {
            let folder = Arc::new(Folder::open(path)?);
            (self.tests, self.omissions) = outside::find_tests(folder.path(), submissions, &[])?;
            self.folders.push(folder);
        }
        self.settle_unanswered();
        ensure!(
            !self.tests.is_empty(),
            "no tests in {}{}; a test is a pair such as 1.in and 1.ans",
            path.display(),
            in_brackets(&self.omissions.in_words())
        );
        Ok(())
    }

    /// Settles what becomes of tests that lack an answer. One that nothing could judge would pass any output.
    fn settle_unanswered(&mut self) {
        let fate =
            if self.builtin.is_some() || self.parts.reference.is_some() || self.accepted().next().is_some() {
                Some("the reference gives the answer")
            } else if !self.parts.checkers.is_empty() && self.tests.iter().all(|test| test.answer.is_none()) {
                Some("the checker judges alone")
            } else {
                self.leave_out_scratch(|test| test.answer.is_none());
                None
            };
        let unanswered: Vec<&str> =
            self.tests.iter().filter(|test| test.answer.is_none()).map(|test| test.shown.as_str()).collect();
        if unanswered.is_empty() {
            return;
        }
        let lack = format!("no answer file for {}", outside::some_of(&unanswered));
        match fate {
            Some(fate) => self.notes.push(format!("{lack}: {fate}")),
            None => {
                self.omissions.errors.insert(0, format!("{lack}: add it, or give a reference with --ref"))
            }
        }
    }

    fn leave_out_scratch(&mut self, applies: impl Fn(&TestFiles) -> bool) {
        for test in self.tests.extract_if(.., |test| test.is_scratch() && applies(test)) {
            self.omissions.leave_out(&test.input, test.shown, "it is taken for a scratch file");
        }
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
}

const ROLES: [Role; 4] = [Role::Generator, Role::Reference, Role::Validator, Role::Checker];

/// The part that a flag or a setting names, and the folder that its paths start from.
fn named_helper<'a>(role: Role, request: &'a Request, config: &'a Config) -> Option<(&'a str, &'a Path)> {
    let (flag, setting) = match role {
        Role::Generator => (&request.generator, &config.generator),
        Role::Reference => (&request.reference, &config.reference),
        Role::Validator => (&request.validator, &config.validator),
        Role::Checker => (&request.checker, &config.checker),
    };
    let flag = flag.as_deref().map(|text| (text, Path::new("")));
    flag.or_else(|| Some((setting.as_deref()?, config.folder.as_path())))
}

/// A folder of the same name is `./worm`; only another letter case gives way to one.
fn find_builtin(name: &str) -> Option<&'static dyn Builtin> {
    builtin::find(name).or_else(|| builtin::find(&name.to_lowercase()).filter(|_| !Path::new(name).is_dir()))
}

fn unknown_problem(path: &Path) -> anyhow::Error {
    let names: Vec<&str> = builtin::ALL.iter().map(|problem| problem.name()).collect();
    let (shown, names) = (text::quote(path.display().to_string()), names.join(", "));
    if path.is_file() {
        anyhow!("{shown} is a file, not a problem; name one first: {names}, a folder or a zip")
    } else {
        anyhow!(
            "unknown problem {shown}; name {names}, a folder or a zip, or start one with `countercase init`"
        )
    }
}

fn in_brackets(notes: &[String]) -> String {
    if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) }
}
