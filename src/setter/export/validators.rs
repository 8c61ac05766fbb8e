//! The validators of a package, and the flags that make them judge as the problem does.

use super::draft::{Contents, PackageDraft, Version};
use super::{adapter, programs};
use crate::error::{Context, Result, Role, ensure};
use crate::exec::Executor;
use crate::files::{self, Names, extension_of};
use crate::formats::{Description, PackageFormat};
use crate::problem::{CheckRequest, Protocol, Test};
use crate::program::{Portable, Purpose, Source};
use crate::text::{self, Comparison, Mode, Tolerance};

/// An output validator for the `lines` comparison. It is the worm's, but knows nothing of worms.
const LINES_VALIDATOR: &[u8] = include_bytes!("../../../reference/worm/output_validators/compare_lines.c");
/// For the comparisons that the default validator does not have.
const ORDER_VALIDATOR: &str = include_str!("scripts/compare_some_lines.py");
const INPUT: &str = "input_validators";
pub const OUTPUT: &str = "output_validators";

/// What decides about an output in the package.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutputValidation {
    /// The problem's checker.
    Checker,
    /// A validator of ours, which takes no flags.
    Lines,
    /// The format's default validator.
    Default,
}

/// What the two kinds of validator are given on one test.
pub struct Flags {
    pub input: Vec<String>,
    pub output: Vec<String>,
}

pub fn add_input(draft: &mut PackageDraft, contents: &Contents) -> Result<()> {
    let description = contents.description;
    // A validator of the user's own may speak either protocol, and the adapter understands both.
    let protocol = description
        .package_format()
        .filter(|_| description.is_packaged(Role::Validator))
        .map_or(Protocol::Testlib, PackageFormat::protocol);
    let (mut names, runnable) = (
        Names::default(),
        description
            .helpers
            .validators
            .iter()
            .filter(|source| source.path().is_none_or(|path| extension_of(path) != "ctd")),
    );
    for source in runnable {
        let program = adapted(contents, source, Role::Validator, protocol)?;
        programs::add(draft, &mut names, INPUT, source, program);
    }
    if description.helpers.validators.is_empty() {
        draft.tree.add_bundled(description, INPUT);
    }
    if let Some(file) = &description.spec {
        draft.tree.add(format!("{INPUT}/input_spec.py"), file.spec.python_validator().into_bytes());
    }
    if description.is_packaged(Role::Validator) {
        add_grammars(draft, description)?;
    }
    if !draft.tree.has_folder(INPUT) {
        draft.remark("the package has no input validator; give one with --validator");
    }
    Ok(())
}

/// Checktestdata and VIVA files, which contest systems run by themselves.
fn add_grammars(draft: &mut PackageDraft, description: &Description) -> Result<()> {
    for folder in [INPUT, "input_format_validators"].iter().filter_map(|name| description.own_file(name)) {
        for path in files::list(&folder)? {
            if path.extension().is_some_and(|ending| ending == "ctd" || ending == "viva") {
                draft
                    .tree
                    .copy(&path, &format!("{INPUT}/{}", path.file_name().unwrap_or_default().display()))?;
            }
        }
    }
    Ok(())
}

pub fn add_output(
    draft: &mut PackageDraft,
    contents: &Contents,
    executor: &mut Executor,
) -> Result<OutputValidation> {
    let description = contents.description;
    let mut programs = Vec::new();
    for source in &description.helpers.checkers {
        let protocol = checker_protocol(contents, executor)?;
        programs.push((source, protocol, adapted(contents, source, Role::Checker, protocol)?));
    }
    if let Some((source, interactor)) =
        description.helpers.interactor.as_ref().zip(contents.problem.interactor.as_ref())
    {
        let protocol = interactor.known_protocol().context(
            "the interactor's protocol is not known until a submission has talked to it; add an accepted one",
        )?;
        let mut program = adapted(contents, source, Role::Interactor, protocol)?;
        if let Some((_, _, checker)) = programs.pop() {
            adapter::add_checker(&mut program, checker)?;
        }
        programs = vec![(source, protocol, program)];
    }
    if !programs.is_empty() {
        ensure!(
            contents.version == Version::Legacy || programs.len() == 1,
            "2025-09 allows only one output validator; use --format legacy"
        );
        let mut names = Names::default();
        for (source, protocol, program) in programs {
            draft.writes_scores = contents.problem.scoring.is_some() && protocol != Protocol::Package;
            programs::add(draft, &mut names, OUTPUT, source, program);
        }
        return Ok(OutputValidation::Checker);
    }
    let Comparison { mode, tolerance, ignore_case, .. } = description.comparison;
    if matches!(mode, Mode::Unordered | Mode::FirstLine) {
        ensure!(
            tolerance == Tolerance::default(),
            "a package cannot compare in this way with a tolerance; give a checker"
        );
        let flags = [(mode == Mode::FirstLine, "FIRST_LINE_ONLY"), (ignore_case, "IGNORES_CASE")]
            .into_iter()
            .filter(|flag| flag.0);
        draft.tree.add(
            format!("{OUTPUT}/compare.py"),
            flags
                .fold(ORDER_VALIDATOR.to_owned(), |code, (_, name)| {
                    code.replace(&format!("{name} = False"), &format!("{name} = True"))
                })
                .into_bytes(),
        );
        return Ok(OutputValidation::Lines);
    }
    let is_plain_lines = mode == Mode::Lines && tolerance == Tolerance::default();
    if mode != Mode::Exact {
        draft.tree.add_bundled(description, OUTPUT);
    }
    match draft.tree.has_folder(OUTPUT) {
        true => {
            if !is_plain_lines {
                draft.remark(
                    "the package compares by lines and without a tolerance, as the problem's statement asks",
                );
            }
        }
        false if is_plain_lines => draft.tree.add(format!("{OUTPUT}/compare_lines.c"), LINES_VALIDATOR),
        _ => {
            if mode == Mode::Lines {
                draft.remark(
                    "the package compares tokens and not lines, as only that comparison has a tolerance",
                );
            }
            return Ok(OutputValidation::Default);
        }
    }
    Ok(OutputValidation::Lines)
}

/// A checker shows its protocol only by being run.
fn checker_protocol(contents: &Contents, executor: &mut Executor) -> Result<Protocol> {
    let checker = &contents.problem.checker;
    if let (None, Some(test)) = (checker.known_protocol(), contents.tests.first()) {
        let answer = test.answer.as_deref().unwrap_or_default();
        checker.check(CheckRequest { test, answer, output: answer }, executor)?;
    }
    Ok(checker.known_protocol().unwrap_or(Protocol::Testlib))
}

fn adapted(contents: &Contents, source: &Source, role: Role, protocol: Protocol) -> Result<Portable> {
    let unfit = || format!("cannot export the {role} {source}");
    let program = contents.builder.portable(source, Purpose::Helper).with_context(unfit)?;
    let mut program = program.context("it is a command; put that in a script").with_context(unfit)?;
    programs::tidy_entry(&mut program);
    let is_nested = role == Role::Checker && contents.problem.interactor.is_some();
    if protocol == Protocol::Package && adapter::is_needless(&program) && !is_nested {
        return Ok(program);
    }
    let pipes = contents
        .description
        .package
        .iter()
        .filter(|_| protocol == Protocol::Cms && role == Role::Interactor)
        .flat_map(|package| package.manager_args());
    program.args.extend(pipes.cloned());
    adapter::around(program, role, protocol).with_context(unfit)
}

fn sources(description: &Description, role: Role) -> &[Source] {
    if role == Role::Validator { &description.helpers.validators } else { &description.helpers.checkers }
}

impl OutputValidation {
    pub fn flags_on(self, test: &Test, contents: &Contents, draft: &mut PackageDraft) -> Result<Flags> {
        let output = match self {
            Self::Checker if contents.description.package_format() != Some(PackageFormat::Cms) => {
                arguments(test, contents, Role::Checker, draft)?
            }
            Self::Checker | Self::Lines => Vec::new(),
            Self::Default => {
                default_validator_flags(&test.comparison.unwrap_or(contents.description.comparison))
                    .split_whitespace()
                    .map(str::to_owned)
                    .collect()
            }
        };
        Ok(Flags { input: arguments(test, contents, Role::Validator, draft)?, output })
    }
}

/// One list of words, which every program of a kind gets.
fn arguments(
    test: &Test,
    Contents { description, version, .. }: &Contents,
    role: Role,
    draft: &mut PackageDraft,
) -> Result<Vec<String>> {
    let arguments = description.arguments_on(test, role);
    let of = |source: &Source| arguments.of(&programs::file_name(source));
    let mut lists: Vec<_> = sources(description, role).iter().map(of).collect();
    lists.dedup();
    let words = match &lists[..] {
        [shared] => shared.iter().map(|word| word.display().to_string()).collect(),
        _ => arguments.for_all.clone(),
    };
    if lists.len() > 1 || arguments.only.is_some() && sources(description, role).len() > 1 {
        draft.remark(format!("every {role} is run on every test, with the same arguments"));
    }
    for word in words.iter().filter(|_| *version == Version::Legacy) {
        let is_word = !word.is_empty() && !word.contains(char::is_whitespace);
        ensure!(
            is_word,
            "the legacy format cannot give a {role} the argument {}; use --format 2025-09",
            text::quote(word)
        );
    }
    Ok(words)
}

fn default_validator_flags(how: &Comparison) -> String {
    let mut flags = Vec::new();
    flags.extend((!how.ignore_case).then(|| "case_sensitive".to_owned()));
    flags.extend((how.same_spacing || how.mode == Mode::Exact).then(|| "space_change_sensitive".to_owned()));
    let bounds = match how.tolerance {
        Tolerance { absolute, relative } if absolute == relative => vec![("float", absolute)],
        Tolerance { absolute, relative } => vec![("float_absolute", absolute), ("float_relative", relative)],
    };
    flags.extend(
        bounds.into_iter().filter_map(|(kind, bound)| Some(format!("{kind}_tolerance {:e}", bound?))),
    );
    flags.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparison_becomes_the_default_validator_s_flags() {
        let tokens = Comparison::from(Mode::Tokens);
        let within =
            |absolute, relative| Comparison { tolerance: Tolerance { absolute, relative }, ..tokens };
        let cases = [
            (tokens, "case_sensitive"),
            (Mode::Exact.into(), "case_sensitive space_change_sensitive"),
            (Comparison { ignore_case: true, ..tokens }, ""),
            (within(Some(1e-6), Some(1e-6)), "case_sensitive float_tolerance 1e-6"),
            (within(None, Some(0.25)), "case_sensitive float_relative_tolerance 2.5e-1"),
        ];
        for (how, flags) in cases {
            assert_eq!(default_validator_flags(&how), flags);
        }
    }
}
