//! A test set as a folder: `NAME.in`, `NAME.ans` and a manifest.
//!
//! The manifest holds a hash of every file, which is how a later run tells its own files, that it
//! may replace, from the user's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::testset::{ChosenFrom, ChosenTest, TestSet};
use crate::error::{Context, Result, bail, ensure};
use crate::files::{self, LockedFolder, Names};
use crate::problem::Validity;
use crate::text::escape_line;

const MANIFEST: &str = "manifest.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    problem: String,
    seed: u64,
    tests: Vec<Listed>,
    /// BLAKE3, by file name.
    files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Listed {
    name: String,
    purpose: String,
    /// The generator's index; `None` for a test that came with the problem.
    index: Option<u64>,
    /// What an outside generator was given; a built-in one takes the manifest's seed.
    seed: Option<u64>,
    instances: u64,
    validity: Validity,
    kills: Vec<String>,
}

/// A folder that a test set is about to be written to.
pub struct Destination {
    folder: PathBuf,
    earlier: Option<Manifest>,
}

impl Destination {
    pub fn open(folder: &Path) -> Result<Self> {
        files::check_folder_writable(folder)?;
        if folder.is_dir() {
            // This completes the change of a run that was killed.
            LockedFolder::open(folder).map_err(|error| files::explain("write in", folder, &error))?;
        }
        let path = folder.join(MANIFEST);
        let mut earlier = None;
        if path.symlink_metadata().is_ok() {
            // An editor or a checkout may have changed its encoding or line ends.
            let text =
                crate::text::clean(&files::read(&path)?).map(|cleaned| cleaned.bytes).unwrap_or_default();
            let manifest: Manifest = serde_json::from_slice(&text).ok().with_context(|| foreign(&path))?;
            ensure!(manifest.format == FORMAT, "{} is from a newer countercase", shown(&path));
            earlier = Some(manifest);
        }
        Ok(Self { folder: folder.to_owned(), earlier })
    }

    /// Renames the tests to what their files are called. Writes nothing if a file is in the way.
    pub fn write(&self, set: &mut TestSet, problem: &str, seed: u64) -> Result<()> {
        name_for_files(&mut set.tests);
        let mut contents: BTreeMap<String, &[u8]> = BTreeMap::new();
        for ChosenTest { test, .. } in &set.tests {
            contents.insert(format!("{}.in", test.name), &test.input);
            contents.insert(format!("{}.ans", test.name), test.answer.as_deref().unwrap_or_default());
        }
        let files: BTreeMap<_, _> =
            contents.iter().map(|(name, bytes)| (name.clone(), hash(bytes))).collect();
        for (name, new) in &files {
            let path = self.folder.join(name);
            if path.symlink_metadata().is_ok() && !self.is_own(name) && !holds(&path, new) {
                bail!(foreign(&path));
            }
        }
        let earlier = self.earlier.iter().flat_map(|earlier| earlier.files.keys());
        let obsolete: Vec<&str> = earlier.filter(|name| self.is_own(name)).map(String::as_str).collect();
        let tests = set.tests.iter().map(|chosen| list(chosen, set)).collect();
        let mut json = serde_json::to_vec_pretty(&Manifest {
            format: FORMAT,
            problem: problem.into(),
            seed,
            tests,
            files,
        })?;
        json.push(b'\n');
        contents.insert(MANIFEST.to_owned(), &json);

        let written =
            LockedFolder::open(&self.folder).and_then(|folder| folder.replace(&obsolete, &contents));
        written.map_err(|error| files::explain("write in", &self.folder, &error))
    }

    /// An earlier run wrote it in this very folder, and nobody has changed it since.
    fn is_own(&self, name: &str) -> bool {
        let written = self.earlier.as_ref().and_then(|earlier| earlier.files.get(name));
        !name.contains('/') && written.is_some_and(|written| holds(&self.folder.join(name), written))
    }
}

fn list(ChosenTest { test, origin, kills }: &ChosenTest, set: &TestSet) -> Listed {
    let (index, fallback) = match origin {
        ChosenFrom::Supplied if test.sample => (None, "a sample of the statement".into()),
        ChosenFrom::Supplied => (None, "a fixed test that comes with the problem".into()),
        ChosenFrom::Generated { index } => (Some(*index), "made by the generator".into()),
        ChosenFrom::Audit { purpose } => (None, purpose.clone()),
        ChosenFrom::Hunted { index, against } => (Some(*index), format!("added to kill {against}")),
    };
    let purpose = test
        .purpose
        .as_deref()
        .filter(|_| !matches!(origin, ChosenFrom::Hunted { .. } | ChosenFrom::Audit { .. }))
        .map_or(fallback, String::from);
    let kills = kills.iter().map(|(target, _)| set.targets[*target].name.clone()).collect();
    Listed {
        name: test.name.clone(),
        purpose,
        index,
        seed: test.seed,
        instances: test.instances,
        validity: test.validity,
        kills,
    }
}

/// Flat, plain and distinct also where letter case is ignored.
fn name_for_files(tests: &mut [ChosenTest]) {
    let mut names = Names::default();
    for ChosenTest { test, .. } in tests {
        test.name = names.claim(&files::slug(&test.name, "-", 60), "");
    }
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

fn holds(path: &Path, wanted: &str) -> bool {
    !path.is_symlink() && files::read(path).is_ok_and(|bytes| hash(&bytes) == wanted)
}

fn shown(path: &Path) -> String {
    escape_line(&*path.to_string_lossy())
}

fn foreign(path: &Path) -> String {
    format!(
        "{} was not written by countercase, or was changed since; move it away or choose another --out",
        shown(path)
    )
}
