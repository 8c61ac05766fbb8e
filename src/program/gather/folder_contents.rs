//! What a folder holds: which of its files start a program, and which serve one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::reading::{MAX_FILES, defines_main, normalize, read_code};
use super::references;
use crate::error::{Result, bail, ensure};
use crate::files::{self, file_name};
use crate::program::BuildSettings;
use crate::program::language::Language;
use crate::program::purpose::{Purpose, Reach};

const MAX_DEPTH: usize = 24;

/// The files of a folder, sorted into those that start a program and those that serve one.
pub struct FolderContents {
    pub files: Vec<PathBuf>,
    pub entries: Vec<(PathBuf, Language)>,
    pub helpers: Vec<(PathBuf, Language)>,
}

impl FolderContents {
    pub fn of(folder: &Path, reach: Reach, settings: &BuildSettings) -> Result<Self> {
        let files = walk(folder, reach)?;
        let sources: Vec<_> = files
            .iter()
            .filter_map(|path| Some((path.clone(), Language::by_extension(path, settings)?)))
            .collect();
        let imported: BTreeSet<PathBuf> = (sources.iter().filter(|source| source.1 == Language::Python))
            .flat_map(|(path, language)| {
                let references = references::of(path, &read_code(path, language), language, path);
                references
                    .into_iter()
                    .map(|reference| normalize(&reference.path))
                    .filter(move |to| to != path)
            })
            .collect();
        let has_main_beside = |path: &Path, language: &Language| {
            sources.iter().any(|other| {
                is_named_main(&other.0) && other.0.parent() == path.parent() && other.1 == *language
            })
        };
        let (entries, helpers) = sources.iter().cloned().partition(|(path, language)| match language {
            Language::Python => !imported.contains(&normalize(path)) && !path.ends_with("__init__.py"),
            Language::Added(_) => is_named_main(path) || !has_main_beside(path, language),
            _ => defines_main(path, language),
        });
        Ok(Self { files, entries, helpers })
    }

    /// Lets a `build` or `run` script start the program, unless it is a submission that has a source to start from.
    pub(super) fn with_scripts(self, folder: &Path, purpose: Purpose, settings: &BuildSettings) -> Self {
        let is_script = |path: &PathBuf| self.files.contains(path) && settings.recognizes(path);
        match ["build", "run"].map(|name| folder.join(name)).into_iter().find(is_script) {
            Some(script) if purpose != Purpose::Submission || self.entries.is_empty() => {
                Self { entries: vec![(script, Language::SelfBuilt)], helpers: Vec::new(), ..self }
            }
            _ => self,
        }
    }

    /// Where the folder's program starts. A source without `main` is left for its compiler to reject.
    pub(super) fn entry(&self) -> Result<(&Path, &Language)> {
        let candidates = if self.entries.is_empty() { &self.helpers } else { &self.entries };
        let named: Vec<_> = candidates.iter().filter(|candidate| is_named_main(&candidate.0)).collect();
        match (named.as_slice(), candidates.as_slice()) {
            (_, []) => bail!("it holds no source in a known language, and no `build` or `run` script"),
            (&[(path, language)], _) | (_, [(path, language)]) => Ok((path, language)),
            (_, [(path, language), ..]) if self.entries.is_empty() => Ok((path, language)),
            (_, [a, b, ..]) => {
                bail!(
                    "it holds several programs, such as {} and {}; name one",
                    file_name(&a.0),
                    file_name(&b.0)
                )
            }
        }
    }
}

/// The plain files in and below a folder, without what tools leave there.
pub fn walk(folder: &Path, reach: Reach) -> Result<Vec<PathBuf>> {
    let entries =
        WalkDir::new(folder).min_depth(1).max_depth(MAX_DEPTH + 1).follow_links(reach == Reach::Anywhere);
    let entries = entries.sort_by_file_name().into_iter().filter_entry(|entry| !is_by_product(entry.path()));
    let mut found = Vec::new();
    for (visited, entry) in entries.enumerate() {
        ensure!(visited < MAX_FILES, "it holds more than {MAX_FILES} files");
        match entry {
            Ok(entry) => found.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error) if error.path().is_some_and(Path::is_symlink) => {}
            Err(error) => return Err(files::explain("list", folder, &error.into())),
        }
    }
    Ok(found)
}

/// Whether a system, an editor or a build tool made this. Some of them write sources with a `main`.
pub fn is_by_product(path: &Path) -> bool {
    let name = file_name(path);
    files::is_system_file(name.as_ref())
        || name.starts_with("cmake-build-")
        || ["CMakeFiles", "node_modules"].contains(&name.as_str())
        || ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| path.join(mark).exists())
}

fn is_named_main(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
}
