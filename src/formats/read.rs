//! Finding a problem's helpers, tests and settings, in whichever format it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::description::Description;
use super::discover::HelpersByName;
use super::package::Package;
use super::settings::{ProgramText, Settings};
use super::test_folder::{TestFiles, find_tests, single_test};
use crate::builtin;
use crate::builtin::common::Builtin;
use crate::error::{Context, Result, Role, ensure};
use crate::files::Folder;
use crate::program::Source;
use crate::text::{self, Mode, some_of};

const ROLES: [Role; 5] = [Role::Interactor, Role::Generator, Role::Reference, Role::Validator, Role::Checker];

/// The other paths on the command line.
#[derive(Default)]
pub struct NamedPaths<'a> {
    /// Never taken for a helper or searched for tests, and unreadable to programs.
    pub submissions: &'a [PathBuf],
    /// Not searched for tests.
    pub out: Option<&'a PathBuf>,
}

impl Description {
    pub const SPEC: &str = "input.spec";

    /// `problem` is a built-in problem's name, a folder or a zip. If it is empty, it is the current folder.
    pub fn read(problem: &str, flags: &Settings, paths: &NamedPaths) -> Result<Self> {
        let mut description = match find_builtin(problem) {
            Some(builtin) => {
                let name = builtin.name();
                let shadowed = format!("{name} is the built-in problem; the folder is ./{name}");
                let notes = Vec::from_iter(Path::new(problem).is_dir().then_some(shadowed));
                Self { builtin: Some(builtin), notes, ..Self::named(name, Mode::Lines, flags.clone()) }
            }
            None => Self::read_path(problem, flags, paths)?,
        };
        description.has_own_tests = flags.tests.is_none();
        description.has_generated_suite = flags.tests.is_none() || flags.generator.is_some();
        description.read_spec()?;
        description.apply_settings(paths)?;
        if let Some(path) = description.settings.statement.clone() {
            ensure!(
                description.builtin.is_none(),
                "{} is built in, and takes no statement",
                description.name
            );
            description.read_statement(&path)?;
            description.apply_terms();
        }
        Ok(description)
    }

    fn read_path(problem: &str, flags: &Settings, paths: &NamedPaths) -> Result<Self> {
        let path = Path::new(if problem.is_empty() { "." } else { problem });
        ensure!(path.is_dir() || Folder::is_archive(path), unknown_problem(path));
        let folder = Arc::new(Folder::open(path)?);
        let mut own = Settings::load(folder.path())?;
        if Folder::is_archive(path) {
            // The unpacked copy is removed, and saved failures would go with it.
            own.out = own.out.map(|out| out.strip_prefix(folder.path()).unwrap_or(&out).to_owned());
        }
        if own.spec.is_none() && flags.spec.is_none() {
            // `countercase spec > input.spec` finds the file there already, and empty.
            let has_text = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() > 0);
            own.spec = crate::files::find_settings(&folder.path().join(Self::SPEC))?.filter(has_text);
        }
        let mut description = Self::named(folder.name(), Mode::Tokens, flags.clone().over(own));
        description.folder = Some(folder.path().to_owned());
        description.folders.push(Arc::clone(&folder));
        if let Some(package) =
            read_package(folder.path(), &mut description.notes).with_context(|| path.display().to_string())?
        {
            description.adopt(package);
            description.find_statement(folder.path())?;
            return Ok(description);
        }
        description.find_helpers(folder.path(), flags, paths)?;
        // A folder of that name may as well hold a class.
        let has_examples = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error", "rejected"]
            .iter()
            .any(|name| folder.path().join("submissions").join(name).is_dir());
        if has_examples {
            description.examples = Package::examples_in(folder.path(), &mut description.notes)?;
        }
        description.find_statement(folder.path())?;
        // `stress sol` is run in any folder, however large, and needs its tests only as evidence for a draft.
        let needs_samples = description.settings.statement.is_some() && description.settings.spec.is_none();
        if description.settings.tests.is_none() && (!problem.is_empty() || needs_samples) {
            let outs = Vec::from_iter(
                paths
                    .out
                    .into_iter()
                    .chain(&description.settings.out)
                    .cloned()
                    .chain(has_examples.then(|| folder.path().join("submissions"))),
            );
            (description.tests, description.omissions) = find_tests(folder.path(), paths.submissions, &outs)?;
            if description.helpers.generator.is_some()
                || description.settings.generator.is_some()
                || description.settings.spec.is_some()
            {
                description.leave_out_scratch(|_| true);
            }
        }
        Ok(description)
    }

    fn find_statement(&mut self, folder: &Path) -> Result<()> {
        if self.settings.statement.is_none()
            && self.helpers.generator.is_none()
            && self.settings.generator.is_none()
        {
            self.settings.statement = super::statement::find(folder)?;
        }
        Ok(())
    }

    fn read_spec(&mut self) -> Result<()> {
        let Some(path) = &self.settings.spec else { return Ok(()) };
        ensure!(self.builtin.is_none(), "{} knows its own input, and takes no spec", self.name);
        let name = text::escape_line(path.strip_prefix("./").unwrap_or(path).display().to_string());
        self.spec = Some(crate::problem::SpecFile::parse(name, &crate::files::read(path)?)?.into());
        Ok(())
    }

    fn adopt(&mut self, package: Package) {
        self.settings = self.settings.clone().over(package.settings.clone());
        let own = package.clone();
        self.package = Some(package);
        let prefers_pypy = self.is_icpc_package();
        let submission = &mut self.settings.build.get_or_insert_default().submission;
        (submission.prefers_pypy, submission.forbids_writing) = (prefers_pypy, own.forbids_writing);
        (self.helpers.validators, self.helpers.checkers, self.helpers.interactor, self.helpers.grader) =
            (own.validators, own.checkers, own.interactor, own.grader);
        (self.comparison, self.scoring, self.tests, self.examples) =
            (own.comparison, own.scoring, own.tests, own.examples);
        (self.recipes, self.unchecked) = (own.recipes, own.unchecked);
        self.package_roles = vec![Role::Validator, Role::Checker, Role::Interactor];
        self.exchange = own.exchange.unwrap_or(self.exchange);
        self.interactor_protocol = Some(own.format.protocol());
    }

    fn find_helpers(&mut self, folder: &Path, flags: &Settings, paths: &NamedPaths) -> Result<()> {
        let by_name = HelpersByName::in_folder(folder, paths.submissions)?;
        let mut found = Vec::new();
        for role in ROLES {
            if self.settings.helper(role).is_none()
                && let Some(path) = by_name.find(role, &mut self.notes)?
            {
                found.push(format!("{} as the {role}", text::escape_line(path.display().to_string())));
                self.set_helper(role, Source::file(&path)?);
            }
        }
        // Someone who names helpers on the command line may not expect others to join them.
        if !found.is_empty() && ROLES.iter().any(|&role| flags.helper(role).is_some()) {
            self.notes.push(format!("found by name: {}", found.join(", ")));
        }
        Ok(())
    }

    fn apply_settings(&mut self, paths: &NamedPaths) -> Result<()> {
        let settings = self.settings.clone();
        for role in ROLES {
            if let Some(ProgramText { text, base }) = settings.helper(role) {
                self.set_helper(role, Source::parse(text, base).with_context(|| format!("the {role}"))?);
            }
        }
        ensure!(
            settings.compare != Some(Mode::Exact) || settings.tolerance.is_none(),
            "an exact comparison has no tolerance; use --compare tokens or lines"
        );
        self.comparison = settings.comparison(self.comparison);
        for test in &mut self.tests {
            test.comparison = test.comparison.map(|own| settings.comparison(own));
        }
        if (settings.compare.is_some() || settings.tolerance.is_some()) && !self.helpers.checkers.is_empty() {
            self.notes.push("the checker alone decides; --compare and --tolerance have no effect".to_owned());
        }
        let Some(path) = &settings.tests else {
            self.apply_plan()?;
            self.settle_unanswered();
            return Ok(());
        };
        if path.is_file() && !Folder::is_archive(path) {
            (self.tests, self.omissions) = single_test(path)?;
        } else {
            let folder = Arc::new(Folder::open(path)?);
            (self.tests, self.omissions) = find_tests(folder.path(), paths.submissions, &[])?;
            self.folders.push(folder);
        }
        self.apply_plan()?;
        self.settle_unanswered();
        let reasons: String = self.omissions.in_words().iter().map(|reason| format!(" ({reason})")).collect();
        ensure!(
            !self.tests.is_empty(),
            "no tests in {}{reasons}; a test is a pair such as 1.in and 1.ans",
            path.display()
        );
        Ok(())
    }

    /// Decides what becomes of tests that lack an answer. One that nothing could judge would pass any output.
    fn settle_unanswered(&mut self) {
        let fate = if self.builtin.is_some()
            || self.helpers.reference.is_some()
            || self.accepted().next().is_some()
        {
            Some("the reference gives the answer")
        } else if self.helpers.interactor.is_some() && self.helpers.checkers.is_empty() {
            return;
        } else if !self.helpers.checkers.is_empty() && self.tests.iter().all(|test| test.answer.is_none()) {
            Some("the checker judges alone")
        } else {
            self.leave_out_scratch(|test| test.answer.is_none());
            None
        };
        let unanswered: Vec<&str> = self
            .tests
            .iter()
            .filter(|test| {
                test.answer.is_none()
                    && test.solution.is_none()
                    && !(self.helpers.interactor.is_some() && fate.is_some())
            })
            .map(|test| test.shown.as_str())
            .collect();
        if unanswered.is_empty() {
            return;
        }
        let lack = format!("no answer file for {}", some_of(&unanswered));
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
}

/// The problem in `folder`, if that is in a setter's format. A Polygon package may have been converted where it lies.
fn read_package(folder: &Path, notes: &mut Vec<String>) -> Result<Option<Package>> {
    if Package::is_at(folder)? {
        Package::read(folder, notes).map(Some)
    } else if let Some(file) = crate::files::find_settings(&folder.join(super::polygon::FILE))? {
        super::polygon::read(folder, &file).context(super::polygon::FILE).map(Some)
    } else {
        crate::files::find_settings(&folder.join(super::cms::FILE))?
            .map(|file| super::cms::read(folder, &file))
            .transpose()
    }
}

/// A folder of the same name is `./worm`; only another letter case gives way to one.
fn find_builtin(name: &str) -> Option<&'static dyn Builtin> {
    builtin::find(name).or_else(|| builtin::find(&name.to_lowercase()).filter(|_| !Path::new(name).is_dir()))
}

fn unknown_problem(path: &Path) -> String {
    let names: Vec<&str> = builtin::ALL.iter().map(|problem| problem.name()).collect();
    let (shown, names) = (text::quote(path.display().to_string()), names.join(", "));
    if path.is_file() {
        format!("{shown} is a file, not a problem; name one first: {names}, a folder or a zip")
    } else {
        format!(
            "unknown problem {shown}; name {names}, a folder or a zip, or start one with `countercase init`"
        )
    }
}
