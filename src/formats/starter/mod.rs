//! The small working problem that `countercase init` writes.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::settings::Settings;
use crate::error::{Result, ensure};
use crate::files::{self, entries, without_dot};
use crate::text::some_of;

/// A language that the example is written in.
struct Edition {
    /// The program on the `PATH` that shows it to be installed.
    tool: &'static str,
    ending: &'static str,
    /// In the order of `STEMS`.
    programs: [&'static str; 2],
}

const SPEC: &str = super::description::Description::SPEC;
const STEMS: [&str; 2] = ["sol", "brute"];

macro_rules! edition {
    ($tool:literal, $ending:literal) => {
        Edition {
            tool: $tool,
            ending: $ending,
            programs: [include_str!(concat!("sol.", $ending)), include_str!(concat!("brute.", $ending))],
        }
    };
}

/// The first that is installed is taken. A machine that built countercase has a C compiler.
const EDITIONS: [Edition; 2] = [edition!("python3", "py"), edition!("cc", "c")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Example {
    Batch,
    Interactive,
    Checker,
}

/// Writes the example and returns its files, the wrong solution first. It overwrites nothing.
pub fn write(folder: &Path, example: Example) -> Result<Vec<PathBuf>> {
    let edition = EDITIONS.iter().find(|edition| which::which(edition.tool).is_ok()).unwrap_or(&EDITIONS[0]);
    match example {
        Example::Batch => edition.write(folder),
        Example::Interactive => create(
            folder,
            &PARTS,
            [
                ("sol.py", include_str!("guess.py")),
                ("interactor.py", include_str!("interactor.py")),
                (SPEC, "secret\n\n1 <= secret <= 1000\n"),
            ],
        ),
        Example::Checker => create(folder, &["checker"], [("checker.py", include_str!("checker.py"))]),
    }
}

/// A `gen.cpp` or a checker that is already there would be mixed up with the example's parts.
const PARTS: [&str; 8] = ["sol", "brute", "checker", "gen", "validator", "interactor", Settings::FILE, SPEC];

/// `reserved` are the names, with or without an ending, that must be free.
fn create<'a>(
    folder: &Path,
    reserved: &[&str],
    contents: impl IntoIterator<Item = (impl AsRef<Path>, &'a str)>,
) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).map_err(|error| files::explain("create", folder, &error))?;
    let is_taken = |path: &PathBuf| {
        [path.file_stem(), path.file_name()]
            .iter()
            .flatten()
            .any(|name| reserved.iter().any(|own| name.eq_ignore_ascii_case(own)))
    };
    let taken: Vec<String> =
        entries(folder)?.into_iter().filter(is_taken).map(|path| path.display().to_string()).collect();
    ensure!(
        taken.is_empty(),
        "{} is already there; name a new folder: countercase init DIR",
        some_of(&taken)
    );
    let create = |(name, text): (_, &str)| {
        let path = without_dot(folder).join(name);
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| files::explain("write", &path, &error))?;
        Ok(path)
    };
    contents.into_iter().map(create).collect()
}

impl Edition {
    fn write(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let settings = include_str!("settings.toml").replace("ENDING", self.ending);
        let programs = STEMS.iter().map(|stem| format!("{stem}.{}", self.ending)).zip(self.programs);
        create(
            folder,
            &PARTS,
            programs.chain([
                (SPEC.to_owned(), include_str!("input.spec")),
                (Settings::FILE.to_owned(), settings.as_str()),
            ]),
        )
    }
}
