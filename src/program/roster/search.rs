//! Walking what a course system exported, and deciding what is one program.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::entries::{Roster, RosterEntry};
use crate::error::{Context, Result, bail, ensure};
use crate::files::{self, UnzipBudget, file_name};
use crate::program::gather::{self, FolderContents, defines_main};
use crate::program::language::Language;
use crate::program::purpose::Reach;
use crate::program::source::SourceKind;
use crate::program::{BuildSettings, Source, lexer};

/// Folders and archives within one another.
pub const MAX_DEPTH: usize = 12;

/// The folders of a problem package in which every entry is a program of its own.
const VERDICT_FOLDERS: [&str; 6] =
    ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error", "rejected", "brute_force"];

/// A file or folder, and what to call it.
#[derive(Clone)]
struct Place {
    real: PathBuf,
    shown: PathBuf,
    /// Its path within what the user named.
    name: PathBuf,
    depth: usize,
}

impl Place {
    fn child(&self, real: PathBuf) -> Self {
        let own = real.strip_prefix(&self.real).unwrap_or(&real);
        Self { shown: self.shown.join(own), name: self.name.join(own), depth: self.depth + 1, real }
    }

    fn is_top(&self) -> bool {
        self.name.as_os_str().is_empty()
    }

    fn is_collection(&self) -> bool {
        let name = file_name(&self.real);
        name == "submissions" || VERDICT_FOLDERS.contains(&name.as_str())
    }
}

pub fn run(paths: &[PathBuf], settings: &BuildSettings) -> Result<Roster> {
    let mut search = Search { roster: Roster::default(), settings, allowance: UnzipBudget::default() };
    paths.iter().try_for_each(|path| search.named(path))?;
    Ok(search.roster)
}

struct Search<'a> {
    roster: Roster,
    settings: &'a BuildSettings,
    allowance: UnzipBudget,
}

impl Search<'_> {
    /// A path from the command line. Unlike those found within it, it may be a link.
    fn named(&mut self, path: &Path) -> Result<()> {
        let metadata = fs::metadata(path).map_err(|error| files::explain("read", path, &error))?;
        let place = Place { real: path.to_owned(), shown: path.to_owned(), name: PathBuf::new(), depth: 0 };
        if metadata.is_dir() {
            self.class(place)
        } else if files::is_zip(path) {
            let unpacked = self.unpack(&place)?;
            self.class(unpacked)
        } else {
            self.file(&Place { name: path.to_owned(), ..place });
            Ok(())
        }
    }

    /// A whole class, perhaps inside the one folder that zipping it added.
    fn class(&mut self, place: Place) -> Result<()> {
        let (litter, entries): (Vec<_>, Vec<_>) =
            files::list(&place.real)?.into_iter().partition(|path| gather::is_by_product(path));
        match entries.as_slice() {
            [only] if place.depth < MAX_DEPTH && self.is_wrapper(only) => {
                litter.into_iter().for_each(|path| self.entry(place.child(path)));
                self.class(Place { name: PathBuf::new(), ..place.child(only.clone()) })
            }
            _ => self.collection(&place),
        }
    }

    /// Whether the only entry of a class is the class itself, and not its one student.
    fn is_wrapper(&self, path: &Path) -> bool {
        if path.is_symlink() || !path.is_dir() || VERDICT_FOLDERS.contains(&file_name(path).as_str()) {
            return false;
        }
        let Ok(survey) = FolderContents::of(path, Reach::OwnCode, self.settings) else { return true };
        let is_blank = |path: &Path| {
            !path.ends_with("__init__.py") && fs::metadata(path).is_ok_and(|file| file.len() == 0)
        };
        survey.entries.len() > 1
            || survey.files.iter().any(files::is_zip)
            || survey.helpers.iter().any(|helper| is_blank(&helper.0))
    }

    /// A folder in which each entry is a program of its own, or a part of one beside it.
    fn collection(&mut self, place: &Place) -> Result<()> {
        let paths = files::list(&place.real)?;
        let parts = self.parts_among(&paths, place);
        for path in paths {
            let user = gather::locate(&path).ok().and_then(|path| parts.get(&path));
            match user {
                Some(user) => self.skip(&place.child(path), format!("it is a part of {user}")),
                None => self.entry(place.child(path)),
            }
        }
        Ok(())
    }

    /// The files that some program among `paths` is built from, each with that program's name.
    fn parts_among(&self, paths: &[PathBuf], place: &Place) -> BTreeMap<PathBuf, String> {
        let mut parts = BTreeMap::new();
        for path in paths.iter().filter(|path| !path.is_symlink() && path.is_file()) {
            let Some(language) = Language::by_extension(path, self.settings) else { continue };
            let is_python = language == Language::Python;
            if !is_python && !defines_main(path, &language) {
                continue;
            }
            let Ok(bundle) = gather::file(path, language, Reach::OwnCode, &BTreeSet::new()) else { continue };
            // Importing a classmate's program must not take away their row.
            let has_classmates = is_python && (place.is_top() || place.is_collection());
            let is_part = |name: &String, code: &[u8]| {
                *name != bundle.entry && (!has_classmates || is_python_library(code))
            };
            let others = bundle.files.iter().filter(|(name, code)| is_part(name, code));
            parts.extend(others.map(|(name, _)| (bundle.origin.with_file_name(name), bundle.entry.clone())));
        }
        parts
    }

    /// One entry of a collection. Whatever is wrong with it, the rest go on.
    fn entry(&mut self, place: Place) {
        if let Err(error) = self.admit(&place) {
            self.skip(&place, format!("{error}"));
        }
    }

    fn admit(&mut self, place: &Place) -> Result<()> {
        if place.real.is_symlink() {
            bail!("it is a symbolic link; name it on the command line to follow it");
        }
        ensure!(!gather::is_by_product(&place.real), "it is hidden, or was made by a system or a tool");
        ensure!(place.depth <= MAX_DEPTH, "it lies more than {MAX_DEPTH} folders deep");
        if place.real.is_dir() {
            self.student(place)
        } else if files::is_zip(&place.real) {
            self.unpack(place).and_then(|unpacked| self.student(&unpacked))
        } else {
            self.file(place);
            Ok(())
        }
    }

    /// A folder that is one row if it holds one program, and else a collection.
    fn student(&mut self, place: &Place) -> Result<()> {
        let survey = match FolderContents::of(&place.real, Reach::OwnCode, self.settings) {
            Ok(survey) if !place.is_collection() && !survey.files.iter().any(files::is_zip) => survey,
            _ => return self.nonempty_collection(place),
        };
        let languages: Vec<_> =
            survey.entries.iter().chain(&survey.helpers).map(|source| &source.1).collect();
        match (survey.entries.len(), languages.first()) {
            (0 | 1, Some(_)) => {
                let only =
                    survey.entries.iter().chain(&survey.helpers).next().filter(|_| languages.len() == 1);
                let shown =
                    only.map_or_else(|| place.shown.clone(), |source| place.child(source.0.clone()).shown);
                self.add(&Place { shown, ..place.clone() }, SourceKind::Folder(place.real.clone()));
                let others = survey.helpers.iter().filter(|helper| !helper.1.goes_with(languages[0]));
                for (path, _) in others {
                    self.skip(&place.child(path.clone()), "it has no main function".to_owned());
                }
                Ok(())
            }
            _ => self.nonempty_collection(place),
        }
    }

    fn nonempty_collection(&mut self, place: &Place) -> Result<()> {
        let before = self.roster.members.len() + self.roster.skipped.len();
        self.collection(place)?;
        ensure!(self.roster.members.len() + self.roster.skipped.len() > before, "it is an empty folder");
        Ok(())
    }

    fn file(&mut self, place: &Place) {
        match Language::of_file(&place.real, self.settings) {
            Ok(_) => self.add(place, SourceKind::File(place.real.clone())),
            Err(error) => self.skip(place, format!("{error}")),
        }
    }

    fn unpack(&mut self, place: &Place) -> Result<Place> {
        let folder = tempfile::Builder::new().prefix("countercase-class-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let unpacked = Place { real: folder.path().to_owned(), ..place.clone() };
        // One student's archive must leave enough for the others.
        let shares = if place.depth == 0 { 1 } else { 8 };
        let links = self.allowance.unzip(&place.real, folder.path(), shares)?;
        for link in links {
            self.skip(
                &unpacked.child(folder.path().join(link)),
                "it is a link that leads out of the archive".to_owned(),
            );
        }
        self.roster.unpacked.push(folder);
        Ok(unpacked)
    }

    fn add(&mut self, place: &Place, head: SourceKind) {
        let path = place.shown.to_string_lossy().into_owned();
        let name = without_moodle_suffix(&place.name.to_string_lossy());
        self.roster.members.push(RosterEntry { name, source: Source::new(head, &path), path });
    }

    fn skip(&mut self, place: &Place, reason: String) {
        self.roster.skipped.push((place.shown.to_string_lossy().into_owned(), reason));
    }
}

/// Whether a Python source has code and prints nothing, so that it cannot be a solution.
fn is_python_library(code: &[u8]) -> bool {
    let tokens = lexer::tokens(code, &Language::Python);
    let says = |words: &[&str]| tokens.iter().any(|token| words.iter().any(|word| token.is(word)));
    says(&["def", "class", "="]) && !says(&["print", "stdout", "write", "writelines"])
}

/// Moodle names a student's folder `Ann Lee_123456_assignsubmission_file_`.
fn without_moodle_suffix(name: &str) -> String {
    let Some((student, rest)) = name.split_once("_assignsubmission_file") else { return name.to_owned() };
    let student = student.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('_');
    match rest.trim_start_matches(['_', '/']) {
        "" => student.to_owned(),
        file => format!("{student}/{file}"),
    }
}
