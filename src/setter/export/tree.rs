//! A package in memory: its files by path, and the names that the format allows them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::error::Result;
use crate::exec::{interrupt, os};
use crate::files;
use crate::formats::Description;
use crate::text::Signature;

pub const METADATA: &str = "problem.yaml";
pub const TIME_LIMIT: &str = ".timelimit";
const MAX_NAME: usize = 60;

/// Files by their path within the package, with `/` between the names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tree(BTreeMap<String, Arc<[u8]>>);

impl Tree {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Arc<[u8]>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// Adds a file, or what a person put in a folder, under the path `at`.
    pub fn copy(&mut self, from: &Path, at: &str) -> Result<()> {
        if !from.is_dir() {
            self.add(at, files::read(from)?);
            return Ok(());
        }
        files::read_files(from)?
            .into_iter()
            .for_each(|(name, bytes)| self.add(format!("{at}/{name}"), bytes));
        Ok(())
    }

    /// Adds the file or folder `name` of the package that a built-in problem ships with.
    pub fn add_bundled(&mut self, description: &Description, name: &str) {
        description.bundled_files(name).into_iter().for_each(|(path, bytes)| self.add(path, bytes));
    }

    /// Moves the one program in `folder`, which is a file or a folder, so that `home` is its own folder.
    pub fn make_only_program(&mut self, folder: &str, home: &str) {
        let moved = |(path, bytes): (String, _)| match path.strip_prefix(&format!("{folder}/")) {
            Some(within) => {
                (format!("{home}/{}", within.split_once('/').map_or(within, |(_, rest)| rest)), bytes)
            }
            None => (path, bytes),
        };
        self.0 = std::mem::take(&mut self.0).into_iter().map(moved).collect();
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|bytes| &**bytes)
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.0.keys().any(|path| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
    }

    /// The paths that a contest system would refuse.
    pub fn badly_named(&self) -> Vec<&str> {
        let is_allowed = |name: &str| !name.starts_with(['.', '-']) && name.chars().all(is_name_character);
        let paths = self.0.keys().map(String::as_str);
        paths.filter(|path| *path != TIME_LIMIT && !path.split('/').all(is_allowed)).collect()
    }

    /// Writes the files into a folder that nobody else is looking at.
    pub fn unpack(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in self.files() {
            interrupt::check()?;
            let path = folder.join(name);
            let write = || {
                std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
                std::fs::write(&path, bytes)?;
                if is_runnable(name, bytes) { os::make_executable(&path) } else { Ok(()) }
            };
            write().map_err(|error| files::explain("write", &path, &error))?;
        }
        Ok(())
    }

    /// An archive that depends on nothing but the files. They lie at its root, as DOMjudge wants them.
    pub fn zip(&self) -> Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default());
        for (name, bytes) in self.files() {
            interrupt::check()?;
            let mode = if is_runnable(name, bytes) { 0o755 } else { 0o644 };
            archive.start_file(name, options.unix_permissions(mode))?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

/// Told by name and content, so that a package is the same whatever modes its sources had.
fn is_runnable(path: &str, bytes: &[u8]) -> bool {
    let is_program = path.ends_with("/build") || path.ends_with("/run") || Signature::is_runnable(bytes);
    is_program
        && path.split('/').next().is_some_and(|folder| folder.contains("_validator") || folder == "graders")
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.-".contains(c)
}

/// The letters and digits of `text` as a name without an ending, or `fallback` if there are none.
pub fn plain_name(text: &str, fallback: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME).collect();
    match name.trim_matches(['-', '_']) {
        "" => fallback.to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_makes_a_name_that_the_format_allows() {
        let cases = [("Ann Lee", "Ann-Lee"), ("../_a.b_", "a-b"), ("王", "test"), ("-$(x)-", "x")];
        for (text, name) in cases {
            assert_eq!(plain_name(text, "test"), name);
        }
        assert_eq!(plain_name(&"ab ".repeat(99), "test").len(), MAX_NAME - 1);
    }
}
