//! The programs of a package: where its validators are, and copies with the constants filled in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::constants::Constants;
use super::metadata::Validation;
use crate::error::{Context, Result, ensure};
use crate::exec::os;
use crate::files::{
    self, NamedFiles, entries, entry_named, extension_of, file_name, files_under, is_binary, read_files,
    relative,
};
use crate::formats::discover::may_be_program;
use crate::program::{BuildSettings, Source};

/// The endings of the format's languages that have no recipe here. A file with any other unknown one is a stray.
const OTHER_LANGUAGES: &str = "ctd viva adb a68 apl bash bf cob cr d dart ex erl fth f90 fs gbl go hs js \
    jl kt lisp cl lua m mod nim ml odin pas perl pl pm php py2 rkt rb scala sim st sno swift ts vb zig cs";

/// The format has any other file treated as if it were not there.
pub fn is_allowed_name(name: &str) -> bool {
    !name.starts_with(['-', '.'])
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}

/// Hands out a package's programs. The copies that it makes last as long as it or a clone does.
#[derive(Debug, Clone)]
pub struct PackagePrograms {
    pub(super) root: PathBuf,
    constants: Constants,
    copies: Option<Arc<TempDir>>,
    pub(super) takes_any_name: bool,
    /// What was read, and will not be checked.
    pub(super) unchecked: Vec<String>,
}

impl PackagePrograms {
    pub(super) fn new(root: &Path, constants: Constants) -> Self {
        Self { root: root.to_owned(), constants, copies: None, takes_any_name: false, unchecked: Vec::new() }
    }

    pub(super) fn input_validators(&mut self) -> Result<Vec<Source>> {
        let all = [self.validators_in("input_validators")?, self.validators_in("input_format_validators")?]
            .concat();
        let source = |path: &PathBuf| {
            let only = narrowed(path);
            let path = if ["ctd", "viva"].contains(&extension_of(&only).as_str()) { &only } else { path };
            Ok(self.source(path)?.with_working_files(path))
        };
        all.iter().map(source).collect()
    }

    fn validators_in(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let is_program = |path: &PathBuf| {
            BuildSettings::default().recognizes(path)
                || OTHER_LANGUAGES.split(' ').any(|ending| ending == extension_of(path))
        };
        let holds_program = |path: &PathBuf| {
            if path.is_dir() {
                files_under(path, |_| true).is_ok_and(|files| files.iter().any(is_program))
            } else {
                is_program(path)
            }
        };
        Ok(self.programs_in(folder)?.into_iter().filter(holds_program).collect())
    }

    /// None means the default validator.
    pub(super) fn output_validators(
        &mut self,
        validation: Validation,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Source>> {
        let mut programs = self.validators_in("output_validators")?;
        if let Some(folder) = entry_named(&self.root, "output_validator").filter(|folder| folder.is_dir()) {
            // The folder is the program, except in drafts, where it holds the program's folder.
            match &entries(&folder)?[..] {
                [] => {}
                [only] if only.is_dir() => programs = vec![only.clone()],
                _ => programs = vec![folder],
            }
        }
        ensure!(
            validation != Validation::Custom || !programs.is_empty(),
            "it asks for custom validation, but has no program in output_validators/"
        );
        if validation == Validation::Default && !programs.is_empty() {
            notes.push(
                "the package's output validator is not used, as problem.yaml lacks `validation: custom`"
                    .into(),
            );
            programs.clear();
        }
        programs.iter().map(|path| self.source(path)).collect()
    }

    /// The files of each folder in `include/`.
    pub(super) fn included(&mut self) -> Result<BTreeMap<String, NamedFiles>> {
        let folders = self.programs_in("include")?.into_iter().filter(|folder| folder.is_dir());
        folders.map(|folder| Ok((file_name(&folder), read_files(&self.filled(&folder)?)?))).collect()
    }

    /// Each file or folder in a folder of the package, but for headers, notes and the like.
    pub(super) fn programs_in(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let Some(folder) = entry_named(&self.root, folder).filter(|folder| folder.is_dir()) else {
            return Ok(Vec::new());
        };
        let mut programs = entries(&folder)?;
        programs.retain(|path| {
            let name = file_name(path).to_lowercase();
            (self.takes_any_name || is_allowed_name(&name))
                && !name.starts_with("readme")
                && (path.is_dir() || may_be_program(path))
        });
        Ok(programs)
    }

    /// The program at `path`, or a copy of it if it mentions a constant. It is named by its place in
    /// the package, since the path of a copy or of an unpacked zip would mean nothing to anyone.
    pub(super) fn source(&mut self, path: &Path) -> Result<Source> {
        let (name, path) = (relative(&self.root, path), self.filled(path)?);
        Ok(Source::in_package(&path)?.called(name))
    }

    pub(super) fn filled(&mut self, path: &Path) -> Result<PathBuf> {
        let originals = if path.is_dir() { files_under(path, |_| true)? } else { vec![path.to_owned()] };
        // The links in a submission's folder are not followed when it is built.
        let has_links = path.is_dir()
            && path.starts_with(self.root.join("submissions"))
            && originals.iter().any(|file| file.is_symlink());
        if self.constants.is_empty() && !has_links {
            return Ok(path.to_owned());
        }
        let (mut texts, mut is_changed) = (Vec::new(), has_links);
        for file in &originals {
            let text = files::read(file)?;
            let filled = if is_binary(file) { text.clone() } else { self.constants.fill(&text) };
            is_changed |= filled != text;
            texts.push(filled);
        }
        if !is_changed {
            return Ok(path.to_owned());
        }
        let copies = self.copies()?;
        for (file, text) in originals.iter().zip(texts) {
            let copy = copies.join(relative(&self.root, file));
            files::write_atomically(&copy, text)?;
            if os::is_executable(file) {
                os::make_executable(&copy).map_err(|error| files::explain("write", &copy, &error))?;
            }
        }
        Ok(copies.join(relative(&self.root, path)))
    }

    pub(super) fn copies(&mut self) -> Result<PathBuf> {
        let folder = match self.copies.take() {
            Some(folder) => folder,
            None => Arc::new(
                TempDir::with_prefix("countercase-package-").context("cannot make a temporary folder")?,
            ),
        };
        Ok(self.copies.insert(folder).path().to_owned())
    }
}

/// A folder of one file is that file.
fn narrowed(path: &Path) -> PathBuf {
    match entries(path).as_deref() {
        Ok([only]) => only.clone(),
        _ => path.to_owned(),
    }
}
