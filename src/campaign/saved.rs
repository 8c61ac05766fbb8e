//! Counterexamples on disk.
//!
//! Each is a few files with one stem, `PROBLEM-SUBMISSION-HASH`: `.in`, `.ans`, the submission's
//! output as `.actual`, and a `.json` label. The hash is of the contents, so that none overwrites
//! another.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::error::Result;
use crate::files;
use crate::formats::read_test;
use crate::pool::lock;
use crate::problem::{AnswerKind, Label, Problem, Test, Validity};
use crate::program::{Builder, Program, RosterEntry};
use crate::text::escape_line;

/// The folder in which one problem's counterexamples are kept, perhaps among other problems'.
pub struct SavedFailures {
    pub folder: PathBuf,
    pub problem: String,
    /// Identifies the outside generator, if there is one.
    pub generator: Option<String>,
    /// The large files that this run has written. Further copies are links to them.
    large: Mutex<HashMap<blake3::Hash, PathBuf>>,
}

const LARGE_BYTES: usize = 64 << 10;

/// The files of one counterexample.
pub struct Saved {
    /// The input first, and without the label.
    pub paths: Vec<String>,
    /// No earlier run had saved it.
    is_new: bool,
}

impl Saved {
    /// Removes it in favour of a smaller one.
    pub fn discard(&self) {
        let label = Path::new(&self.paths[0]).with_extension("json");
        for path in [label].into_iter().chain(self.paths.iter().map(PathBuf::from)).filter(|_| self.is_new) {
            // One that stays is a counterexample all the same.
            _ = std::fs::remove_file(path);
        }
    }
}

/// A counterexample of an earlier run, without its answer.
pub struct Replayed {
    pub test: Test,
    pub has_same_generator: bool,
}

/// The counterexamples of earlier runs.
#[derive(Default)]
pub struct Replay {
    /// Shortest first.
    pub tests: Vec<Replayed>,
    pub notes: Vec<String>,
}

/// The tests of a guided search, for the next run to start from.
#[derive(serde::Serialize, serde::Deserialize)]
struct KeptCorpus {
    format: u32,
    tests: Vec<String>,
}

impl KeptCorpus {
    const FORMAT: u32 = 1;
    const MOST_BYTES: usize = 1 << 20;
}

impl SavedFailures {
    pub fn new(folder: PathBuf, problem: String, generator: Option<String>) -> Self {
        Self { folder, problem, generator, large: Mutex::default() }
    }

    /// The input that was last saved for a submission.
    pub fn latest(&self, submission: &str) -> Option<PathBuf> {
        let (prefix, mut inputs) = (self.prefix(submission), files::list(&self.folder).ok()?);
        inputs
            .retain(|path| files::file_name(path).starts_with(&prefix) && files::extension_of(path) == "in");
        // A shrunk test is saved together with the one that it came from.
        let age = |path: &PathBuf| path.with_extension("json").metadata().ok()?.modified().ok();
        let newest = inputs.iter().filter_map(age).max()?;
        inputs
            .into_iter()
            .filter(|path| age(path).is_some_and(|own| own + Duration::from_millis(50) >= newest))
            .min_by_key(|path| path.metadata().map_or(0, |file| file.len()))
    }

    fn prefix(&self, submission: &str) -> String {
        format!(
            "{}-{}-",
            slug(&self.problem),
            slug(&Path::new(submission).file_stem().unwrap_or_default().to_string_lossy())
        )
    }

    /// A path by which the submission can be judged again: its own, or that of a copy.
    pub fn lasting_path(&self, member: &RosterEntry, builder: &Builder) -> Result<String> {
        let Some(real) = member.source.path().filter(|real| !Path::new(&member.path).starts_with(real))
        else {
            return Ok(member.path.clone());
        };
        let (entry, sources) = builder.own_files(&member.source)?;
        let folder = self.folder.join("sources").join(format!(
            "{}-{}",
            slug(&member.name),
            &member.source.digest()?.to_hex()[..10]
        ));
        sources.iter().try_for_each(|(name, code)| files::write_atomically(folder.join(name), code))?;
        Ok(if real.is_dir() && sources.len() > 1 { folder } else { folder.join(entry) }
            .to_string_lossy()
            .into_owned())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        if bytes.len() < LARGE_BYTES {
            return files::write_atomically(path, bytes);
        }
        let (mut large, hash) = (lock(&self.large), blake3::hash(bytes));
        if !large.get(&hash).is_some_and(|first| {
            std::fs::hard_link(first, path).is_ok() || files::read(path).is_ok_and(|own| own == bytes)
        }) {
            files::write_atomically(path, bytes)?;
            large.insert(hash, path.to_owned());
        }
        Ok(())
    }

    /// A folder within this one, for tests that are no counterexamples and so are not replayed.
    pub fn apart(&self, name: &str) -> Self {
        Self::new(self.folder.join(name), self.problem.clone(), self.generator.clone())
    }

    fn corpus_path(&self) -> PathBuf {
        self.folder.join("corpus").join(format!("{}.json", slug(&self.problem)))
    }

    /// A corpus only saves time, so one that cannot be read counts as none.
    pub fn corpus(&self) -> Vec<Vec<u8>> {
        let kept = files::read(self.corpus_path())
            .ok()
            .and_then(|bytes| serde_json::from_slice::<KeptCorpus>(&bytes).ok());
        kept.filter(|kept| kept.format == KeptCorpus::FORMAT)
            .into_iter()
            .flat_map(|kept| kept.tests)
            .map(String::into_bytes)
            .collect()
    }

    pub fn keep_corpus(&self, inputs: &[&std::sync::Arc<[u8]>]) -> Result<()> {
        let mut tests =
            Vec::from_iter(inputs.iter().filter_map(|input| String::from_utf8(input.to_vec()).ok()));
        let mut bytes = 0;
        tests.retain(|test| {
            bytes += test.len();
            bytes <= KeptCorpus::MOST_BYTES
        });
        files::write_atomically(
            self.corpus_path(),
            &serde_json::to_vec(&KeptCorpus { format: KeptCorpus::FORMAT, tests })?,
        )
    }

    /// `failed` is the program with its output, or `None` for a `JE`.
    pub fn save(&self, submission: &str, test: &Test, failed: Option<(&Program, &[u8])>) -> Result<Saved> {
        let (program, output) = failed.unzip();
        let label = Label {
            format: Label::FORMAT,
            origin: test.origin,
            program: program.map(|program| program.digest().to_string()),
            problem: self.problem.clone(),
            test: test.name.clone(),
            validity: test.validity,
            generator: self.generator.clone(),
            judge_error: output.is_none(),
        };
        let texts = [("in", Some(test.stdin())), ("ans", test.answer.as_deref()), ("actual", output)];
        let mut hasher = blake3::Hasher::new();
        hasher.update(label.program.as_deref().unwrap_or_default().as_bytes());
        for (_, text) in texts {
            hasher.update(blake3::hash(text.unwrap_or_default()).as_bytes());
        }
        let stem = self.prefix(submission) + &hasher.finalize().to_hex()[..10];
        let is_new = !self.folder.join(format!("{stem}.json")).exists();
        let write = |extension: &str, bytes: &[u8]| {
            let path = self.folder.join(format!("{stem}.{extension}"));
            self.write(&path, bytes).map(|()| path.to_string_lossy().into_owned())
        };
        let present = texts.into_iter().filter_map(|(extension, text)| Some((extension, text?)));
        let paths = present.map(|(extension, text)| write(extension, text)).collect::<Result<_>>()?;
        // Last, so that a counterexample with a label is whole.
        write("json", &serde_json::to_vec_pretty(&label)?)?;
        Ok(Saved { paths, is_new })
    }

    /// The saved tests that could prove something against `program`.
    pub fn replay(&self, problem: &Problem, program: &Program) -> Replay {
        let mut replay = Replay::default();
        let mut seen = HashSet::new();
        let prefix = format!("{}-", slug(&self.problem));
        for path in files::list(&self.folder).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !name.starts_with(&prefix) || path.extension().is_none_or(|extension| extension != "in") {
                continue;
            }
            match self.reload(problem, program, &path) {
                Ok(Some(saved)) if seen.insert(saved.test.input.clone()) => replay.tests.push(saved),
                Ok(_) => {}
                Err(error) => replay.notes.push(format!("a saved test is not replayed: {error}")),
            }
        }
        replay.tests.sort_by_key(|saved| saved.test.input.len());
        replay
    }

    fn reload(&self, problem: &Problem, program: &Program, path: &Path) -> Result<Option<Replayed>> {
        let Some(label) = Label::beside(path)? else { return Ok(None) };
        let has_same_generator = label.generator == self.generator;
        // The failure that an inferred test was shrunk from is saved too, and is replayed for any program.
        let is_unproved = label.validity == Validity::Inferred
            && problem.validator.is_none()
            && !(has_same_generator && label.program == Some(program.digest().to_string()));
        if label.problem != self.problem || label.judge_error || is_unproved {
            return Ok(None);
        }
        let (test, _) = read_test(problem.format, &path.to_string_lossy(), &files::read(path)?, false)?;
        Ok(Some(Replayed { test: labelled(test, label, problem), has_same_generator }))
    }
}

fn labelled(test: Test, label: Label, problem: &Problem) -> Test {
    // A validator's word is asked for anew, as the validator may have changed.
    let validity = if label.validity == Validity::Checked { Validity::Supplied } else { label.validity };
    let test = match problem.tests.iter().find(|stored| stored.details.name == label.test) {
        Some(stored) => Test {
            name: test.name,
            raw: test.raw,
            instances: test.instances,
            ..stored.details.with_input(test.input, validity)
        },
        None => test,
    };
    Test { validity, origin: label.origin, shrunk_for: label.program.map(Into::into), ..test }
}

/// Reads a test that the user names, with the answer beside it where no reference can give one.
/// Returns it with what was assumed in reading it.
pub fn load_test(problem: &Problem, name: &str, bytes: &[u8], raw: bool) -> Result<(Test, Vec<String>)> {
    let (mut test, mut notes) = read_test(problem.format, name, bytes, raw)?;
    notes.iter_mut().for_each(|note| *note = format!("{}: {note}", escape_line(name)));
    let path = Path::new(name);
    if let Ok(Some(label)) = Label::beside(path) {
        test = labelled(test, label, problem);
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

/// One part of a stem, which is why it holds no `-`.
fn slug(name: &str) -> String {
    files::slug(name, "_", 24)
}
