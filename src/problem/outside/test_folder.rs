//! Finding the tests in a folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::discover::is_binary;
use super::folder::{entries, name_of, relative, some_of, without_dot};
use super::pairing::{Pair, pair};
use super::provisions::read_files;
use super::walk::files_under;
use crate::problem::{AnswerKind, Arguments, Config, Extras, Test};

/// Folders that tools fill, and that hold no tests of the user's.
const UNRELATED: [&str; 5] = ["countercase.out", "target", "node_modules", "CMakeFiles", "site-packages"];

/// A supplied test that has not been read yet.
#[derive(Debug, Clone, Default)]
pub struct TestFiles {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// The input's path within the folder, for messages.
    pub(in crate::problem) shown: String,
    pub(super) sample: bool,
    pub(super) answer_kind: AnswerKind,
    pub(super) validator_args: Option<Arc<Arguments>>,
    pub(super) checker_args: Option<Arc<Arguments>>,
    pub(super) args: Option<Vec<String>>,
    /// A folder of files for the solution to read.
    pub(super) files: Option<PathBuf>,
}

impl TestFiles {
    /// The answer's path within the folder, for messages.
    pub(in crate::problem) fn shown_answer(&self) -> String {
        let depth = self.shown.split('/').count();
        let answer = self.answer.as_deref().unwrap_or(&self.input);
        let root = self.input.ancestors().nth(depth).unwrap_or(Path::new(""));
        answer.strip_prefix(root).unwrap_or(answer).display().to_string()
    }

    /// Gives the test what is known of it besides its bytes.
    pub(in crate::problem) fn describe(&self, test: &mut Test) -> Result<()> {
        test.sample = self.sample;
        test.answer_kind = self.answer_kind;
        test.validator_args.clone_from(&self.validator_args);
        test.checker_args.clone_from(&self.checker_args);
        let files = self.files.as_deref().map(read_files).transpose()?.unwrap_or_default();
        test.extras = self.args.clone().map(|args| Arc::new(Extras { args, files }));
        Ok(())
    }

    /// Whether it is the `input.txt` that a contestant keeps beside the program, whose
    /// `output.txt` is just what the program last printed.
    pub(in crate::problem) fn is_scratch(&self) -> bool {
        ["in", "input"].iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }
}

/// The tests under `root`, in natural order, with or without their answers.
pub fn find_tests(root: &Path, ignored: &[PathBuf], notes: &mut Vec<String>) -> Result<Vec<TestFiles>> {
    let root = without_dot(root);
    let ignored: HashSet<PathBuf> = ignored.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    let (mut problems, mut closed) = (Vec::new(), Vec::new());
    let found = files_under(root, |folder| {
        let has = |name: &&str| folder.join(name).exists();
        let is_unrelated = UNRELATED.contains(&name_of(folder).as_str())
            || ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(has)
            || fs::canonicalize(folder).is_ok_and(|whole| ignored.contains(&whole));
        match fs::read_dir(folder) {
            _ if is_unrelated => {}
            Err(_) => closed.push(relative(root, folder)),
            Ok(_) if [Config::FILE, "problem.yaml"].iter().any(has) => problems.push(relative(root, folder)),
            Ok(_) => return true,
        }
        false
    })?;
    for (folders, why) in [(problems, "is a problem of its own"), (closed, "cannot be read")] {
        if !folders.is_empty() {
            notes.push(format!("a folder that {why} is not searched for tests: {}", some_of(&folders)));
        }
    }
    Ok(pair_files(root, found, notes))
}

/// One input file, with the answer that lies beside it.
pub fn single_test(input: &Path) -> Result<TestFiles> {
    let folder = without_dot(input.parent().unwrap_or(Path::new("")));
    let neighbours = entries(folder)?.into_iter().filter(|path| path.is_file()).collect();
    let name = name_of(input);
    let paired = pair_files(folder, neighbours, &mut Vec::new()).into_iter().find(|test| test.shown == name);
    let alone = || TestFiles {
        name: name.clone(),
        input: input.to_owned(),
        shown: name.clone(),
        ..TestFiles::default()
    };
    Ok(paired.unwrap_or_else(alone))
}

fn pair_files(root: &Path, mut found: Vec<PathBuf>, notes: &mut Vec<String>) -> Vec<TestFiles> {
    let may_be_built = |path: &Path| path.extension().is_none_or(|ending| ending == "out" || ending == "a");
    found.retain(|path| !(may_be_built(path) && is_binary(path)));
    let shown: Vec<String> = found.iter().map(|path| relative(root, path)).collect();
    let pairing = pair(&shown);
    if !pairing.strays.is_empty() {
        let strays: Vec<&str> = pairing.strays.iter().map(|&stray| shown[stray].as_str()).collect();
        notes.push(format!("no input file for {}: skipped", some_of(&strays)));
    }
    let test_of = |Pair { name, input, answer }| TestFiles {
        sample: ["sample", "example"].iter().any(|word| name.to_lowercase().contains(word)),
        name,
        input: found[input].clone(),
        answer_kind: answer.map_or(AnswerKind::Made, |_| AnswerKind::Supplied),
        answer: answer.map(|answer: usize| found[answer].clone()),
        shown: shown[input].clone(),
        ..TestFiles::default()
    };
    pairing.tests.into_iter().map(test_of).collect()
}
