//! A task of CMS's, as task-maker reads it.

mod plan;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::discover::may_be_program;
use super::package::ExampleSubmission;
use super::package::PackageVerdict::{Accepted, RunTimeError, TimeLimit, WrongAnswer};
use super::package::{Package, PackageFormat};
use super::package::{PackageVerdict, VerdictRule};
use super::test_folder::TestFiles;
use super::yaml::{self, Node, unsupported};
use crate::error::{Context, Result, bail, ensure};
use crate::files::{self, Glob, NamedFiles, entries, extension_of, file_name, relative};
use crate::formats::values;
use crate::problem::{Aggregation, AnswerKind, Arguments, ExtraFiles, Extras, Member, Scoring, TestGroup};
use crate::program::Source;
use crate::text::{escape_line, quote};
use plan::{Plan, Subtask};

pub const FILE: &str = "task.yaml";
/// The keys that would change a verdict, where they are switched on.
const REFUSED: [&str; 3] = ["output_only", "task_type", "task_type_parameters"];
const MOST_TESTS: usize = 10_000;

pub fn read(root: &Path, file: &Path) -> Result<Package> {
    let document = yaml::read_text(file).and_then(|text| yaml::parse(&text)).context(FILE)?;
    let (top, mut package) = (Node(&document), Package::empty(root, PackageFormat::Cms));
    package.checkers = Vec::from_iter(program(root, &["check/checker", "cor/correttore"])?);
    package.interactor = program(root, &["check/manager", "cor/manager"])?;
    read_settings(top, &mut package).context(FILE)?;
    read_solutions(
        root,
        &top.optional("name", Node::text)?.or(top.optional("nome_breve", Node::text)?).unwrap_or_default(),
        &mut package,
    )?;
    let plan = Plan::read(
        root,
        program(root, &["gen/generator", "gen/generatore"])?,
        program(root, &["gen/validator", "gen/valida"])?,
    )?;
    package.validators = plan.validators;
    let subtasks =
        if plan.subtasks.is_empty() { listed_subtasks(top, root).context(FILE)? } else { plan.subtasks };
    read_tests(root, top, subtasks, &mut package)?;
    for (name, ending) in ["statement/statement", "testo/testo", "statement/english", "testo/italian"]
        .into_iter()
        .flat_map(|name| ["pdf", "md", "tex"].map(|ending| (name, ending)))
    {
        let path = root.join(format!("{name}.{ending}"));
        if package.statement.is_empty() && path.is_file() {
            package.statement.push((format!("problem.en.{ending}"), files::read(path)?));
        }
    }
    Ok(package)
}

/// The program with one of these paths and any ending. A source comes before what was compiled from it.
fn program(root: &Path, stems: &[&str]) -> Result<Option<Source>> {
    let called = |stem: &&str| {
        entries(root.join(stem).parent().unwrap_or(root))
            .unwrap_or_default()
            .into_iter()
            .filter(|path| {
                relative(root, &path.with_extension("")) == *stem && path.is_file() && may_be_program(path)
            })
            .collect::<Vec<_>>()
    };
    let rank = |path: &PathBuf| {
        ["cpp", "cc", "c", "py"]
            .iter()
            .position(|ending| extension_of(path) == *ending)
            .unwrap_or(if path.extension().is_some() { 4 } else { 5 })
    };
    stems
        .iter()
        .flat_map(called)
        .min_by_key(rank)
        .map(|path| Ok(Source::in_package(&path)?.called(relative(root, &path))))
        .transpose()
}

fn read_settings(top: Node, package: &mut Package) -> Result<()> {
    if let Some(key) = REFUSED.iter().find(|key| {
        !top.get(key).is_absent()
            && !top
                .get(key)
                .text()
                .is_ok_and(|text| ["false", "batch", "communication"].contains(&text.to_lowercase().as_str()))
    }) {
        bail!(unsupported(&format!("`{key}`")));
    }
    ensure!(
        top.optional("num_processes", Node::number)?.is_none_or(|count| count == 1.0),
        unsupported("several processes of the solution (num_processes)")
    );
    let text =
        |key, older| Result::<_>::Ok(top.optional(key, Node::text)?.or(top.optional(older, Node::text)?));
    let settings = &mut package.settings;
    settings.name = text("title", "nome")?;
    settings.time_limit = text("time_limit", "timeout")?
        .map(|limit| values::time_limit(&limit))
        .transpose()
        .context("time_limit")?;
    settings.memory_limit = text("memory_limit", "memlimit")?
        .map(|limit| values::mebibytes(&limit))
        .transpose()
        .context("memory_limit")?;
    // An empty name stands for a standard stream, and none at all for the usual file.
    let file = |key: &str, usual: &str| {
        top.0
            .get(key)
            .map_or(Some(usual), |name| name.as_str())
            .filter(|name| !name.is_empty() && package.interactor.is_none())
            .map(str::to_owned)
    };
    (settings.input_file, settings.output_file) =
        (file("infile", "input.txt"), file("outfile", "output.txt"));
    Ok(())
}

/// Whether a manager or a stub writes to the pipe that it is given first. CMS has had it both ways.
fn writes_first(code: &[u8]) -> bool {
    static WRITING: LazyLock<regex_lite::Regex> = LazyLock::new(|| {
        regex_lite::Regex::new(r#"argv\[1\]\s*,\s*(["']w|O_WRONLY)|ofstream\s+\w+[({]argv\[1\]"#)
            .expect("the pattern is valid")
    });
    WRITING.is_match(&String::from_utf8_lossy(code))
}

fn read_solutions(root: &Path, task: &str, package: &mut Package) -> Result<()> {
    let paths = Vec::from_iter(
        entries(&root.join("sol")).unwrap_or_default().into_iter().filter(|path| path.is_file()),
    );
    let is_grader = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == "grader" || stem == "stub");
    let (mut included, mut pipes) = (BTreeMap::<String, NamedFiles>::new(), Vec::new());
    for grader in paths.iter().filter(is_grader) {
        let (ending, code) = (extension_of(grader), files::read(grader)?);
        if package.interactor.is_some() && ["c", "cpp"].contains(&ending.as_str()) {
            pipes = ["/dev/stdin", "/dev/stdout"].map(String::from).into();
            pipes.rotate_left(writes_first(&code).into());
        }
        let own = included.entry(if ending == "py" { "python3".into() } else { ending.clone() }).or_default();
        own.push((if ending == "py" { "main.py".into() } else { file_name(grader) }, code));
        for header in
            paths.iter().filter(|path| ending.starts_with('c') && extension_of(path).starts_with('h'))
        {
            own.push((file_name(header), files::read(header)?));
        }
    }
    if !included.is_empty() {
        package.extra_files =
            ExtraFiles::new(included, Arc::new(Extras { args: pipes, files: Vec::new() })).with_graders(task);
    }
    if let Some(manager) = package.interactor.as_ref().and_then(Source::path) {
        let mut pipes = ["/dev/fd/3", "/dev/fd/4"];
        pipes.rotate_left(writes_first(&files::read(manager)?).into());
        (package.usual.checker_args, package.checkers) = (Arguments::shared(pipes), Vec::new());
    }

    let official = program(root, &["sol/solution", "sol/soluzione"])?;
    let mut solutions = Vec::from_iter(paths.iter().filter(|path| {
        !is_grader(path)
            && may_be_program(path)
            && path.extension().is_some()
            && !file_name(path).starts_with("template")
    }));
    solutions.sort_by_key(|path| official.as_ref().and_then(Source::path) != Some(path));
    for path in solutions {
        let (any, is_official) = (
            &PackageVerdict::OF_RUNS,
            path.file_stem().is_some_and(|stem| stem == "solution" || stem == "soluzione"),
        );
        let mut rules = vec![VerdictRule::new(if is_official { &[Accepted] } else { any }, any)];
        for line in String::from_utf8_lossy(&files::read(path)?).lines() {
            let Some((kind, patterns)) =
                line.split_once("@check-").and_then(|(_, check)| check.split_once(':'))
            else {
                continue;
            };
            let rule = match kind {
                "accepted" => VerdictRule::new(&[Accepted], any),
                "wrong-answer" | "partial-score" => VerdictRule::new(any, &[WrongAnswer]),
                "time-limit-exceeded" | "wall-time-limit-exceeded" => VerdictRule::new(any, &[TimeLimit]),
                "memory-limit-exceeded" | "runtime-error" => VerdictRule::new(any, &[RunTimeError]),
                "zero-score" => VerdictRule::new(any, &any[1..]),
                other => bail!(unsupported(&format!(
                    "@check-{} in {}",
                    escape_line(other),
                    escape_line(file_name(path))
                ))),
            };
            for pattern in patterns.split_whitespace().filter(|word| *word != "*/") {
                rules
                    .push(VerdictRule { tests: Some((pattern.into(), Glob::new(pattern)?)), ..rule.clone() });
            }
        }
        package.examples.push(ExampleSubmission::at(root, path, Source::in_package(path)?, rules));
    }
    Ok(())
}

/// Without a plan: the tests in `input/`, in the groups of `score_type_parameters`.
fn listed_subtasks(top: Node, root: &Path) -> Result<Vec<Subtask>> {
    let count =
        (0..MOST_TESTS).take_while(|number| root.join(format!("input/input{number}.txt")).is_file()).count();
    let pair = |group: Node| match group.items()[..] {
        [points, tests] => Ok((points.number()?, tests.number()?.min(MOST_TESTS as f64) as usize)),
        _ => bail!(unsupported("groups of this form")),
    };
    let groups = top
        .optional("score_type_parameters", |node| {
            node.0
                .is_sequence()
                .then(|| node.items().into_iter().map(pair).collect::<Result<Vec<_>>>())
                .transpose()
        })?
        .flatten();
    let subtask = |((points, tests), number): ((f64, usize), usize)| Subtask {
        name: format!("subtask{number}"),
        points,
        tests: std::iter::repeat_with(Default::default).take(tests).collect(),
        ..Subtask::default()
    };
    Ok(groups.unwrap_or(vec![(100.0, count)]).into_iter().zip(1..).map(subtask).collect())
}

fn read_tests(root: &Path, top: Node, subtasks: Vec<Subtask>, package: &mut Package) -> Result<()> {
    let aggregation = match top.optional("score_type", Node::text)?.map(|name| name.to_lowercase()).as_deref()
    {
        None if subtasks.len() == 1 => Aggregation::Sum,
        Some("sum") => Aggregation::Sum,
        None | Some("min" | "groupmin") => Aggregation::Min,
        Some("groupmul") => Aggregation::Product,
        Some(other) => bail!(unsupported(&format!("the score type {}", quote(other)))),
    };
    let total = top.optional("total_value", Node::number)?.filter(|_| subtasks.len() == 1);
    let official = package
        .examples
        .first()
        .filter(|first| first.expectation.is_accepted() && package.interactor.is_none())
        .map(|first| first.source.clone());
    let mut groups: Vec<TestGroup> = Vec::new();
    for Subtask { name, points, depends_on, tests } in
        subtasks.into_iter().filter(|subtask| !subtask.tests.is_empty())
    {
        let mut group = TestGroup::subtask(name, [], aggregation.clone(), total.unwrap_or(points));
        for other in depends_on {
            let earlier = Vec::from_iter(
                groups
                    .iter()
                    .filter(|group| other == "*" || group.name == other)
                    .flat_map(|group| group.members.clone()),
            );
            ensure!(
                !earlier.is_empty() || other == "*",
                "STDEP names {}, which is no earlier subtask",
                quote(other)
            );
            group.members.extend(earlier);
        }
        for planned in tests {
            let number = package.tests.len();
            let (name, shown, answer) = (
                format!("{}/{number}", group.name),
                format!("input/input{number}.txt"),
                root.join(format!("output/output{number}.txt")),
            );
            let is_made =
                planned.recipe.is_some() || planned.copy.as_ref().is_some_and(|path| path.is_file());
            let input = planned
                .copy
                .filter(|path| path.is_file() || !root.join(&shown).is_file())
                .unwrap_or(root.join(&shown));
            package.recipes.extend(planned.recipe.clone().filter(|_| points > 0.0));
            package.usual.validator_args = planned.validator_args.clone();
            group.members.push(Member::Test(name.clone()));
            package.tests.push(TestFiles {
                name,
                shown,
                input,
                solution: official.clone().filter(|_| is_made || !answer.is_file()),
                answer: answer.is_file().then_some(answer),
                answer_kind: AnswerKind::Partial,
                sample: points == 0.0 && groups.is_empty(),
                recipe: planned.recipe,
                validator_args: Some(planned.validator_args),
                ..TestFiles::default()
            });
        }
        groups.push(group);
    }
    ensure!(!groups.is_empty(), "it has no tests: neither gen/GEN, nor gen/cases.gen, nor input/input0.txt");
    package.scoring = Some(Scoring::sum_of(groups));
    Ok(())
}
