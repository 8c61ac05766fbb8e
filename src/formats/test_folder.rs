//! Finding the tests in a folder.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pairing::{Pair, is_surely_an_answer, pair};
use super::settings::Settings;
use crate::error::Result;
use crate::files::{
    self, entries, extension_of, file_name, files_under, is_binary, read_files, relative, without_dot,
};
use crate::problem::{AnswerKind, Arguments, Extras, Label, Recipe, Test, Validity};
use crate::program::Source;
use crate::text::{self, Comparison, escape_line, some_of};

/// How sources end.
const SOURCES: [&str; 13] =
    ["c", "cc", "cpp", "cs", "cxx", "go", "java", "js", "kt", "pas", "py", "rb", "rs"];
/// Words in the names of folders that hold tests, whatever else lies in them.
const TEST_WORDS: [&str; 8] = ["test", "sample", "example", "secret", "data", "case", "subtask", "group"];

/// The files of a folder that did not become tests.
#[derive(Debug, Clone, Default)]
pub struct Omissions {
    /// Each path within the folder, with the reason.
    pub left_out: Vec<(String, String)>,
    /// What is ambiguous or incomplete, so that no verdict can rest on these tests. Safe to print.
    pub errors: Vec<String>,
    pub(in crate::formats) files: Vec<PathBuf>,
}

impl Omissions {
    pub(in crate::formats) fn leave_out(&mut self, path: &Path, shown: String, reason: &str) {
        self.left_out.push((shown, reason.to_owned()));
        self.files.extend(path.is_file().then(|| path.to_owned()));
    }

    pub(in crate::formats) fn in_words(&self) -> Vec<String> {
        let left_out = self.left_out.iter().take(5).map(|(path, why)| escape_line(format!("{path}: {why}")));
        self.errors.iter().cloned().chain(left_out).collect()
    }
}

/// Folders that tools fill, and that hold no tests of the user's.
const UNRELATED: [&str; 5] = ["countercase.out", "target", "node_modules", "CMakeFiles", "site-packages"];

/// A supplied test that has not been read yet.
#[derive(Debug, Clone, Default)]
pub struct TestFiles {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// The input's path within the folder, for messages.
    pub(in crate::formats) shown: String,
    pub(super) sample: bool,
    pub(super) worth: Option<f64>,
    /// What makes the input. A file that is there all the same serves where that cannot be run.
    pub(super) recipe: Option<Recipe>,
    /// What makes the answer, likewise.
    pub(super) solution: Option<Source>,
    /// The `[[subtask]]` that generates it.
    pub(super) subtask: Option<usize>,
    pub(super) answer_kind: AnswerKind,
    pub(super) validator_args: Option<Arc<Arguments>>,
    pub(super) checker_args: Option<Arc<Arguments>>,
    pub(super) comparison: Option<Comparison>,
    pub(super) args: Option<Vec<String>>,
    /// A folder of files for the solution to read.
    pub(super) files: Option<PathBuf>,
    /// If it is a saved counterexample.
    pub(super) label: Option<Label>,
}

impl TestFiles {
    /// The answer's path within the folder, for messages.
    pub(in crate::formats) fn shown_answer(&self) -> String {
        let depth = self.shown.split('/').count();
        let answer = self.answer.as_deref().unwrap_or(&self.input);
        let root = self.input.ancestors().nth(depth).unwrap_or(Path::new(""));
        answer.strip_prefix(root).unwrap_or(answer).display().to_string()
    }

    /// Gives the test what is known of it besides its bytes.
    pub(in crate::formats) fn describe(&self, test: &mut Test) -> Result<()> {
        (test.sample, test.worth) = (self.sample, self.worth);
        if let Some(label) = self.label.as_ref().filter(|label| label.validity == Validity::Inferred) {
            (test.validity, test.shrunk_for) = (label.validity, label.program.as_deref().map(Arc::from));
        }
        test.answer_kind = self.answer_kind;
        test.comparison = self.comparison;
        test.validator_args.clone_from(&self.validator_args);
        test.checker_args.clone_from(&self.checker_args);
        let files = self.files.as_deref().map(read_files).transpose()?.unwrap_or_default();
        test.extras = self.args.clone().map(|args| Arc::new(Extras { args, files }));
        Ok(())
    }

    /// Whether it is the `input.txt` that a contestant keeps beside the program, whose
    /// `output.txt` is just what the program last printed.
    pub(in crate::formats) fn is_scratch(&self) -> bool {
        ["in", "input"].iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }
}

/// The tests under `root`, in natural order, with or without their answers.
pub fn find_tests(
    root: &Path,
    submissions: &[PathBuf],
    outs: &[PathBuf],
) -> Result<(Vec<TestFiles>, Omissions)> {
    let root = without_dot(root);
    let ignored: HashSet<PathBuf> =
        submissions.iter().chain(outs).filter_map(|path| fs::canonicalize(path).ok()).collect();
    let mut omissions = Omissions::default();
    let mut searched = vec![root.to_owned()];
    let found = files_under(root, |folder| {
        let has = |name: &&str| folder.join(name).exists();
        let is_unrelated = UNRELATED.contains(&file_name(folder).as_str())
            || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(has)
            || fs::canonicalize(folder).is_ok_and(|whole| ignored.contains(&whole));
        let shown = relative(root, folder);
        match fs::read_dir(folder) {
            _ if is_unrelated => {}
            Err(_) => omissions.errors.push(format!("the folder {} cannot be read", escape_line(shown))),
            Ok(_) if [Settings::FILE, "problem.yaml"].iter().any(has) => {
                omissions.leave_out(folder, shown, "it is a problem of its own");
            }
            Ok(_) => searched.push(folder.to_owned()),
        }
        searched.last().is_some_and(|last| last == folder)
    })?;
    for folder in searched.iter().filter(|folder| files::is_half_written(folder)) {
        omissions.errors.push(format!(
            "`gen --out` was stopped while it wrote {}; run it again",
            escape_line(Path::new(".").join(folder).display().to_string())
        ));
    }
    let found = without_work_folders(root, found, submissions, &mut omissions);
    let mut tests = pair_files(root, found, &mut omissions)?;
    let is_unproved = |label: &Label| label.validity == Validity::Inferred || label.judge_error;
    for test in tests.extract_if(.., |test| test.label.as_ref().is_some_and(is_unproved)) {
        omissions.leave_out(
            &test.input,
            test.shown,
            "it was saved by an earlier run, and is not known to be legal",
        );
    }
    Ok((tests, omissions))
}

/// Students keep scratch tests beside their sources. A folder with a source is taken for a student's if it lies
/// beside another, or in the folder that a submission comes from.
fn without_work_folders(
    root: &Path,
    found: Vec<PathBuf>,
    submissions: &[PathBuf],
    omissions: &mut Omissions,
) -> Vec<PathBuf> {
    let real = |path: &Path| fs::canonicalize(Path::new(".").join(path)).unwrap_or_default();
    let real_root = real(root);
    let top_of = |path: &PathBuf| Some(root.join(real(path).strip_prefix(&real_root).ok()?.iter().next()?));
    let classes: HashSet<PathBuf> = submissions.iter().filter_map(top_of).collect();
    let holds_tests =
        |folder: &Path| TEST_WORDS.iter().any(|word| file_name(folder).to_lowercase().contains(word));
    let sources = found.iter().filter(|path| SOURCES.contains(&extension_of(path).as_str()));
    let folders: BTreeSet<&Path> = sources
        .filter_map(|path| path.parent())
        .filter(|&folder| folder != root && !holds_tests(folder))
        .collect();
    let (mut parents, mut shared_parents) = (HashSet::new(), HashSet::new());
    for parent in folders.iter().map(|folder| folder.parent()) {
        shared_parents.extend(parents.replace(parent));
    }
    let is_work_folder = |folder: &&Path| {
        folders.contains(folder)
            && (shared_parents.contains(&folder.parent())
                || folder.ancestors().any(|top| classes.contains(top)))
    };
    let (scratch, kept): (Vec<&PathBuf>, Vec<_>) =
        found.iter().partition(|path| path.ancestors().any(|folder| is_work_folder(&folder)));
    let inputs = |paths: &[&PathBuf]| {
        let shown: Vec<String> = paths.iter().map(|path| relative(root, path)).collect();
        Vec::from_iter(pair(&shown).tests.iter().map(|test| shown[test.input].clone()))
    };
    if scratch.is_empty() || inputs(&kept).is_empty() {
        return found;
    }
    for shown in inputs(&scratch) {
        omissions.leave_out(&root.join(&shown), shown, "it lies in someone's folder of sources");
    }
    kept.into_iter().cloned().collect()
}

/// One input file, with the answer that lies beside it.
pub fn single_test(input: &Path) -> Result<(Vec<TestFiles>, Omissions)> {
    let folder = without_dot(input.parent().unwrap_or(Path::new("")));
    let mut neighbours: Vec<PathBuf> = entries(folder)?.into_iter().filter(|path| path.is_file()).collect();
    let (name, names) = (file_name(input), Vec::from_iter(neighbours.iter().map(|path| file_name(path))));
    let own = pair(&names).tests.into_iter().find(|test| names[test.input] == name);
    let files = own.iter().flat_map(|test| {
        test.doubles.iter().map(|double| double.file).chain(test.answer).chain([test.input])
    });
    neighbours = files.map(|file| neighbours[file].clone()).collect();
    let mut omissions = Omissions::default();
    let paired = pair_files(folder, neighbours, &mut omissions)?.pop();
    let alone =
        TestFiles { name: name.clone(), input: input.to_owned(), shown: name, ..TestFiles::default() };
    Ok((vec![paired.unwrap_or(alone)], omissions))
}

fn pair_files(root: &Path, mut found: Vec<PathBuf>, omissions: &mut Omissions) -> Result<Vec<TestFiles>> {
    let may_be_built = |path: &Path| path.extension().is_none_or(|ending| ending == "out" || ending == "a");
    found.retain(|path| !(may_be_built(path) && is_binary(path)));
    let shown: Vec<String> = found.iter().map(|path| relative(root, path)).collect();
    let pairing = pair(&shown);
    let endings: HashSet<String> =
        pairing.tests.iter().filter_map(|test| Some(extension_of(&found[test.answer?]))).collect();
    let (mut orphans, mut conflicts) = (Vec::new(), Vec::new());
    for &stray in &pairing.strays {
        let is_numbered = file_name(&found[stray]).contains(|letter: char| letter.is_ascii_digit());
        if is_surely_an_answer(&shown[stray]) || is_numbered && endings.contains(&extension_of(&found[stray]))
        {
            orphans.push(&shown[stray]);
        } else {
            omissions.leave_out(&found[stray], shown[stray].clone(), "it has no input file");
        }
    }
    for double in pairing.tests.iter().flat_map(|test| &test.doubles) {
        let (own, other) = (&shown[double.file], &shown[double.of]);
        if !double.gives_way && !agree(&found[double.file], &found[double.of])? {
            conflicts.push(format!("{other} and {own}"));
        }
        omissions.leave_out(&found[double.file], own.clone(), &format!("{other} is used in its place"));
    }
    if !orphans.is_empty() {
        omissions
            .errors
            .push(format!("no input file for {}: add it, or remove the answer", some_of(&orphans)));
    }
    if !conflicts.is_empty() {
        omissions.errors.push(format!("two files for one test differ ({}): remove one", some_of(&conflicts)));
    }
    let test_of = |Pair { name, input, answer, .. }| TestFiles {
        sample: is_sample(&name),
        name,
        input: found[input].clone(),
        answer_kind: answer.map_or(AnswerKind::Made, |_| AnswerKind::Supplied),
        answer: answer.map(|answer: usize| found[answer].clone()),
        shown: shown[input].clone(),
        label: Label::beside(&found[input]).ok().flatten(),
        ..TestFiles::default()
    };
    Ok(pairing.tests.into_iter().map(test_of).collect())
}

/// Whether two files hold the same text, however each was saved.
fn agree(first: &Path, second: &Path) -> Result<bool> {
    let text =
        |path| files::read(path).map(|saved| text::clean(&saved).map_or(saved, |cleaned| cleaned.bytes));
    Ok(text(first)?.trim_ascii_end() == text(second)?.trim_ascii_end())
}

/// Whether a test's file, or a folder that it is in, is called a sample and nothing else. `export` publishes those.
fn is_sample(name: &str) -> bool {
    let name = name.to_lowercase();
    let says_so = |part: &str| {
        let words = part.split(|letter: char| !letter.is_alphabetic()).map(|word| word.trim_end_matches('s'));
        let mut words =
            words.filter(|word| word.len() > 1 && !["test", "case", "in", "input"].contains(word));
        matches!((words.next(), words.next()), (Some("sample" | "example"), None))
    };
    name.split('/').any(says_so) && !["secret", "hidden", "private"].iter().any(|word| name.contains(word))
}
