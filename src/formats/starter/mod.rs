//! The small working problem that `countercase init` writes.

use std::env;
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

/// Writes the example and returns its files, the wrong solution first. It overwrites nothing.
pub fn write(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |edition: &&Edition| env::split_paths(&path).any(|folder| folder.join(edition.tool).is_file());
    EDITIONS.iter().find(is_installed).unwrap_or(&EDITIONS[0]).write(folder.as_ref())
}

impl Edition {
    fn write(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(folder).map_err(|error| files::explain("create", folder, &error))?;
        // A `gen.cpp` or a checker that is already there would be mixed up with the example's parts.
        let is_taken = |path: &PathBuf| {
            let stem = path.file_stem().unwrap_or_default();
            STEMS.iter().chain(&["checker", "gen", "validator"]).any(|own| stem.eq_ignore_ascii_case(own))
                || path.file_name().is_some_and(|name| {
                    [Settings::FILE, SPEC].iter().any(|own| name.eq_ignore_ascii_case(own))
                })
        };
        let taken: Vec<String> =
            entries(folder)?.into_iter().filter(is_taken).map(|path| path.display().to_string()).collect();
        ensure!(
            taken.is_empty(),
            "{} is already there; name a new folder: countercase init DIR",
            some_of(&taken)
        );

        let settings = include_str!("settings.toml").replace("ENDING", self.ending);
        let programs = STEMS.iter().map(|stem| format!("{stem}.{}", self.ending)).zip(self.programs);
        let create = |(name, text): (String, &str)| {
            let path = without_dot(folder).join(name);
            let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
            written.map_err(|error| files::explain("write", &path, &error))?;
            Ok(path)
        };
        programs
            .chain([
                (SPEC.to_owned(), include_str!("input.spec")),
                (Settings::FILE.to_owned(), settings.as_str()),
            ])
            .map(create)
            .collect()
    }
}
