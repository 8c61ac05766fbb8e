//! Walking what a course system exported, and deciding what is one program.

use super::course;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::course::CanvasFile;
use super::entries::{Roster, RosterEntry};
use crate::error::{Context, Result, bail, ensure};
use crate::files::{self, Glob, UnzipBudget, file_name};
use crate::program::builder::Builder;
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

pub fn run(paths: &[PathBuf], wanted: Option<&str>, builder: &Builder) -> Result<Roster> {
    let mut search = Search {
        roster: Roster::default(),
        settings: &builder.settings,
        builder,
        wanted,
        starter: BTreeSet::new(),
        allowance: UnzipBudget::default(),
    };
    paths.iter().try_for_each(|path| search.named(path))?;
    Ok(search.roster)
}

struct Search<'a> {
    roster: Roster,
    settings: &'a BuildSettings,
    builder: &'a Builder,
    wanted: Option<&'a str>,
    /// The programs that every student of the present class was given.
    starter: BTreeSet<PathBuf>,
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
            self.file(&Place { name: path.to_owned(), ..place }, &self.builder.for_submissions);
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
            _ => {
                let folders = Vec::from_iter(entries.iter().filter(|path| {
                    !path.is_symlink() && path.is_dir() && !place.child(path.to_path_buf()).is_collection()
                }));
                self.starter = course::starter_programs(&folders, self.settings);
                self.add_canvas_students(&place, &entries)?;
                self.collection(
                    &place,
                    &Vec::from_iter(entries.iter().filter(|path| {
                        !path.is_symlink() && path.is_file() && CanvasFile::of(path).is_some()
                    })),
                )
            }
        }
    }

    /// Gives each student of a Canvas download a folder, in which the files have their own names again.
    fn add_canvas_students(&mut self, class: &Place, entries: &[PathBuf]) -> Result<()> {
        for ((student, _), files) in course::canvas_students(entries) {
            let folder = tempfile::Builder::new()
                .prefix("countercase-class-")
                .tempdir()
                .context("cannot make a temporary folder")?;
            let first_row = self.roster.members.len();
            let Some(shown) = files
                .values()
                .max_by_key(|path| self.settings.recognizes(path))
                .map(|path| class.child(path.clone()).shown)
            else {
                continue;
            };
            let place = Place {
                real: folder.path().join(&student),
                shown: shown.clone(),
                name: student.into(),
                depth: class.depth + 1,
            };
            match files.iter().try_for_each(|(name, path)| {
                files::write_atomically(place.real.join(name), files::read(path)?)
            }) {
                Ok(()) => self.entry(place),
                Err(error) => self.skip(&place, error.to_string()),
            }
            for member in &mut self.roster.members[first_row..] {
                let own =
                    files.get(&file_name(member.path.as_ref())).map(|path| class.child(path.clone()).shown);
                member.path = own.as_ref().unwrap_or(&shown).to_string_lossy().into_owned();
            }
            self.roster.unpacked.push(folder);
        }
        Ok(())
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
    fn collection(&mut self, place: &Place, done: &[&PathBuf]) -> Result<()> {
        let (mut paths, done) = (files::list(&place.real)?, BTreeSet::from_iter(done));
        paths.retain(|path| !done.contains(&path));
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
            self.file(place, self.settings);
            Ok(())
        }
    }

    /// A folder that is one row if it holds one program, and else a collection.
    fn student(&mut self, place: &Place) -> Result<()> {
        let survey = match FolderContents::of(&place.real, Reach::OwnCode, self.settings) {
            Ok(survey) if !place.is_collection() && !survey.files.iter().any(files::is_zip) => survey,
            _ => return self.nonempty_collection(place),
        };
        if let Some(chosen) = self.choose(place, &survey)? {
            self.add(
                &Place { shown: place.child(chosen.clone()).shown, ..place.clone() },
                SourceKind::File(chosen),
            );
            return Ok(());
        }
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

    /// The assignment, where a student has other programs too, and it is clear which is meant.
    fn choose(&self, place: &Place, survey: &FolderContents) -> Result<Option<PathBuf>> {
        let within = |path: &'_ PathBuf| path.strip_prefix(&place.real).unwrap_or(path).to_owned();
        let programs = Vec::from_iter(survey.files.iter().filter(|path| self.settings.recognizes(path)));
        let is_own = |path: &&PathBuf| !self.starter.contains(&within(path));
        ensure!(
            programs.is_empty() || programs.iter().any(is_own),
            "it holds only the files that everyone was given, so nothing was written"
        );
        let mut entries = Vec::from_iter(survey.entries.iter().map(|entry| &entry.0));
        // A test imports the program that it tests, which then looks like a module.
        let has_tests = entries.iter().any(|path| course::is_test_program(&within(path)));
        let is_tested = |(path, language): &&(PathBuf, Language)| {
            has_tests
                && *language == Language::Python
                && lexer::is_python_program(&files::read(path).unwrap_or_default())
        };
        entries.extend(survey.helpers.iter().filter(is_tested).map(|helper| &helper.0));
        if entries.len() < 2 {
            return Ok(None);
        }
        if let Some(wanted) = self.wanted {
            let glob = Glob::new(&wanted.to_lowercase())?;
            entries.retain(|path| {
                [within(path), file_name(path).into(), path.file_stem().unwrap_or_default().into()]
                    .iter()
                    .any(|name| glob.covers(name.to_string_lossy().to_lowercase().trim_end_matches(".txt")))
            });
            ensure!(
                !entries.is_empty(),
                "it holds several programs, and none is called {}",
                crate::text::quote(wanted)
            );
        }
        let preferences: [&dyn Fn(&&PathBuf) -> bool; 2] =
            [&|path| !course::is_test_program(&within(path)), &is_own];
        for prefers in preferences {
            if entries.iter().any(prefers) {
                entries.retain(prefers);
            }
        }
        Ok((entries.len() == 1).then(|| entries[0].clone()))
    }

    fn nonempty_collection(&mut self, place: &Place) -> Result<()> {
        let before = self.roster.members.len() + self.roster.skipped.len();
        self.collection(place, &[])?;
        ensure!(self.roster.members.len() + self.roster.skipped.len() > before, "it is an empty folder");
        Ok(())
    }

    fn file(&mut self, place: &Place, settings: &BuildSettings) {
        match Language::of_file(&place.real, settings) {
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
