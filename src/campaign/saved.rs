//! Counterexamples on disk.
//!
//! Each is a few files with one stem, `PROBLEM-SUBMISSION-HASH`: `.in`, `.ans`, the submission's
//! output as `.actual`, and a `.json` label. The hash is of the contents, so that none overwrites
//! another.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::problem::{AnswerKind, Problem, Test, Validity};
use crate::text::escape_line;

const FORMAT: u32 = 1;

/// The folder in which one problem's counterexamples are kept, perhaps among other problems'.
pub struct Archive {
    pub folder: PathBuf,
    pub problem: String,
    /// Identifies the outside generator, if there is one.
    pub generator: Option<String>,
}

/// What cannot be read off the test itself.
#[derive(Debug, Serialize, Deserialize)]
struct Label {
    format: u32,
    problem: String,
    /// The test that it was shrunk from. In a package, it keeps that test's settings.
    test: String,
    validity: Validity,
    #[serde(default)]
    generator: Option<String>,
    /// A part of the problem broke on this test, so it proves nothing against a submission.
    #[serde(default)]
    judge_error: bool,
}

/// The counterexamples of earlier runs.
#[derive(Default)]
pub struct Replay {
    /// Without answers, shortest first.
    pub tests: Vec<Test>,
    pub notes: Vec<String>,
}

impl Archive {
    /// Returns the paths written, the input first. `output` is `None` for a `JE`.
    pub fn save(&self, submission: &str, test: &Test, output: Option<&[u8]>) -> Result<Vec<String>> {
        let label = Label {
            format: FORMAT,
            problem: self.problem.clone(),
            test: test.name.clone(),
            validity: test.validity,
            generator: self.generator.clone(),
            judge_error: output.is_none(),
        };
        let texts = [("in", Some(test.stdin())), ("ans", test.answer.as_deref()), ("actual", output)];
        let mut hasher = blake3::Hasher::new();
        for (_, text) in texts {
            hasher.update(blake3::hash(text.unwrap_or_default()).as_bytes());
        }
        let owner = Path::new(submission).file_stem().unwrap_or_default().to_string_lossy();
        let stem = format!("{}-{}-{}", slug(&self.problem), slug(&owner), &hasher.finalize().to_hex()[..10]);
        let write = |extension: &str, bytes: &[u8]| {
            let path = self.folder.join(format!("{stem}.{extension}"));
            files::write_atomically(&path, bytes).map(|()| path.to_string_lossy().into_owned())
        };
        let present = texts.into_iter().filter_map(|(extension, text)| Some((extension, text?)));
        let paths = present.map(|(extension, text)| write(extension, text)).collect::<Result<_>>()?;
        // Last, so that a counterexample with a label is whole.
        write("json", &serde_json::to_vec_pretty(&label)?)?;
        Ok(paths)
    }

    /// Without a validator, a saved test is known to be legal only while the generator is the same.
    pub fn replay(&self, problem: &Problem) -> Replay {
        let mut replay = Replay::default();
        let mut seen = HashSet::new();
        let prefix = format!("{}-", slug(&self.problem));
        for path in files::list(&self.folder).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !name.starts_with(&prefix) || path.extension().is_none_or(|extension| extension != "in") {
                continue;
            }
            match self.reload(problem, &path) {
                Ok(Some(test)) if seen.insert(test.input.clone()) => replay.tests.push(test),
                Ok(_) => {}
                Err(error) => replay.notes.push(format!("a saved test is not replayed: {error:#}")),
            }
        }
        replay.tests.sort_by_key(|test| test.input.len());
        replay
    }

    fn reload(&self, problem: &Problem, path: &Path) -> Result<Option<Test>> {
        let Some(label) = read_label(path)? else { return Ok(None) };
        let vouched =
            problem.validator.is_some() || (label.generator == self.generator && self.generator.is_some());
        if label.problem != self.problem || label.judge_error || !vouched {
            return Ok(None);
        }
        let (test, _) = problem.read_test(&path.to_string_lossy(), &files::read(path)?, false)?;
        Ok(Some(label.applied_to(test, problem)))
    }
}

impl Label {
    fn applied_to(self, test: Test, problem: &Problem) -> Test {
        // A validator's word is asked for anew, as the validator may have changed.
        let validity = if self.validity == Validity::Checked { Validity::Supplied } else { self.validity };
        match problem.tests.iter().find(|origin| origin.name == self.test) {
            Some(origin) => Test {
                name: test.name,
                raw: test.raw,
                instances: test.instances,
                ..origin.with_input(test.input, validity)
            },
            None => Test { validity, ..test },
        }
    }
}

/// Reads a test that the user names, with the answer beside it where no reference can give one.
/// Returns it with what was assumed in reading it.
pub fn load_test(problem: &Problem, name: &str, bytes: &[u8], raw: bool) -> Result<(Test, Vec<String>)> {
    let (mut test, mut notes) = problem.read_test(name, bytes, raw)?;
    notes.iter_mut().for_each(|note| *note = format!("{}: {note}", escape_line(name)));
    let path = Path::new(name);
    if let Ok(Some(label)) = read_label(path) {
        test = label.applied_to(test, problem);
    }
    if problem.reference.is_none()
        && let Some(answer) =
            ["ans", "out", "a"].iter().map(|end| path.with_extension(end)).find(|path| path.is_file())
    {
        let cleaned = crate::text::clean(&files::read(&answer)?)?;
        (test.answer, test.answer_kind) = (Some(cleaned.bytes.into()), AnswerKind::Supplied);
        notes.extend(
            cleaned.notes.iter().map(|note| format!("{}: {note}", escape_line(&*answer.to_string_lossy()))),
        );
    }
    Ok((test, notes))
}

fn read_label(input: &Path) -> Result<Option<Label>> {
    let path = input.with_extension("json");
    if !path.is_file() {
        return Ok(None);
    }
    let name = escape_line(&*path.to_string_lossy());
    let label: Label =
        serde_json::from_slice(&files::read(&path)?).map_err(|error| anyhow::anyhow!("{name}: {error}"))?;
    ensure!(label.format <= FORMAT, "{name} is in format {}, from a newer countercase", label.format);
    Ok(Some(label))
}

/// One part of a stem, which is why it holds no `-`.
fn slug(name: &str) -> String {
    files::slug(name, "_", 24)
}
